; inherits: c
(class_specifier name: (_) @name body: (_)) @definition.class
(namespace_definition name: (_) @name) @definition.module
(alias_declaration name: (_) @name) @definition.type
(function_definition declarator: [
  (function_declarator declarator: [(field_identifier) (operator_name) (destructor_name)] @name)
  (_ (function_declarator declarator: [(field_identifier) (operator_name)] @name))]) @definition.function
(function_definition declarator: [
  (function_declarator declarator: (qualified_identifier scope: (_) @container name: [(identifier) (destructor_name)] @name))
  (_ (function_declarator declarator: (qualified_identifier scope: (_) @container name: (identifier) @name)))
  (function_declarator declarator: (qualified_identifier name: (qualified_identifier scope: (_) @container name: (identifier) @name)))]) @definition.method
