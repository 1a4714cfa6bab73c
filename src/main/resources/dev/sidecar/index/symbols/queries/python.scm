(class_definition name: (_) @name) @definition.class
(function_definition name: (_) @name) @definition.function
(module (expression_statement (assignment left: (identifier) @name)) @definition.variable)
