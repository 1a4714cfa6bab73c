(function_declaration name: (_) @name) @definition.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @container
    (pointer_type (type_identifier) @container)
    (generic_type type: (_) @container)
    (pointer_type (generic_type type: (_) @container))]))
  name: (_) @name) @definition.method
(method_elem name: (_) @name) @definition.method
(type_spec name: (_) @name type: (struct_type)) @definition.struct
(type_spec name: (_) @name type: (interface_type)) @definition.interface
(type_spec name: (_) @name) @definition.type
(type_alias name: (_) @name) @definition.type
(source_file (const_declaration (const_spec name: (identifier) @name) @definition.variable))
(source_file (var_declaration (var_spec name: (identifier) @name) @definition.variable))
(source_file (var_declaration (var_spec_list (var_spec name: (identifier) @name) @definition.variable)))

; family: go
; modules: folders
; traits: open-types c-comments
(import_spec name: (package_identifier)? @import.alias path: (_) @import.module)
(import_spec name: (dot) path: (_) @import.all)
(func_literal) @block
(_ result: [(type_identifier) (pointer_type) (qualified_type) (generic_type)] @returns)
(_ result: (parameter_list . (parameter_declaration type: (_) @returns)))
(parameter_declaration name: (_) @variable type: (_) @variable.type)
(field_declaration name: (_) @variable type: (_) @variable.type)
(var_spec name: (identifier) @variable type: (_)? @variable.type value: (_)? @value)
(short_var_declaration left: (expression_list . (identifier) @variable) right: (expression_list . (_) @value))
(short_var_declaration left: (expression_list (identifier) @variable))
(range_clause left: (expression_list (identifier) @variable))
(call_expression function: (identifier) @call) @expression
(call_expression function: (selector_expression operand: (_) @receiver field: (_) @call)) @expression
(composite_literal type: [(type_identifier) (qualified_type) (generic_type)] @new) @expression
(field_declaration !name type: (_) @extends)
(interface_type (type_elem (_) @extends))
(type_assertion_expression type: [(type_identifier) @cast (pointer_type (_) @cast)]) @expression
(qualified_type) @type
(type_identifier) @type
(selector_expression operand: (_) @receiver field: (_) @use)
(identifier) @use
