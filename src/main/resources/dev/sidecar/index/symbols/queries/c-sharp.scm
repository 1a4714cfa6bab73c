(class_declaration name: (_) @name) @definition.class
(record_declaration name: (_) @name) @definition.class
(struct_declaration name: (_) @name) @definition.struct
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(delegate_declaration name: (_) @name) @definition.type
(method_declaration name: (_) @name) @definition.method
(constructor_declaration name: (_) @name) @definition.constructor
(property_declaration name: (_) @name) @definition.property
(local_function_statement name: (_) @name) @definition.function

; family: c-sharp
; modules: packages
; traits: implicit-self outer-packages open-types c-comments
; self: this
; parent: base
; wrappers: Task ValueTask
(namespace_declaration name: (_) @package)
(file_scoped_namespace_declaration name: (_) @package)
(using_directive !name [(identifier) (qualified_name)] @import.all)
(using_directive name: (_) @import.alias (qualified_name qualifier: (_) @import.module name: (_) @import.name))
(lambda_expression) @block
(method_declaration returns: (_) @returns)
(property_declaration type: (_) @returns)
(variable_declaration type: (_) @variable.type (variable_declarator name: (_) @variable "=" . (_) @value))
(variable_declaration type: (_) @variable.type (variable_declarator name: (_) @variable))
(parameter type: (_)? @variable.type name: (_) @variable)
(foreach_statement type: (_) @variable.type left: (identifier) @variable)
(declaration_pattern type: (_) @variable.type name: (_) @variable)
(declaration_expression type: (_) @variable.type name: (_) @variable)
(implicit_parameter) @variable
(invocation_expression function: [(identifier) (generic_name)] @call) @expression
(invocation_expression function: (member_access_expression expression: _ @receiver name: (_) @call)) @expression
(invocation_expression function: (conditional_access_expression condition: (_) @receiver (member_binding_expression name: (_) @call))) @expression
(object_creation_expression type: (_) @new) @expression
(base_list (_) @extends)
(cast_expression type: (_) @cast) @expression
(member_access_expression expression: _ @receiver name: (_) @use)
(_ type: [(identifier) (generic_name) (qualified_name)] @type)
(method_declaration returns: (_) @type)
(type_argument_list (_) @type)
