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

(using_declaration "namespace" (_) @import.all)
(lambda_expression) @block
(field_declaration type: (_) @variable.type declarator: (reference_declarator (field_identifier) @variable))
(for_range_loop type: (_) @variable.type declarator: (_) @variable)
(call_expression function: [(qualified_identifier) (template_function)] @call) @expression
(new_expression type: (_) @new) @expression
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @extends)
(qualified_identifier name: (type_identifier)) @type
