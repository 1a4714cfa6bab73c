(class_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(trait_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(function_definition name: (_) @name) @definition.function
(method_declaration name: (_) @name) @definition.method

; family: php
; modules: packages
; traits: separate-calls outer-packages sigils c-comments
; self: $this self static
; parent: parent
; constructors: __construct
(namespace_definition name: (_) @package)
(namespace_use_declaration) @import.path
[(anonymous_function) (arrow_function)] @block
(_ return_type: (_) @returns)
(property_declaration type: (_) @variable.type (property_element name: (_) @field))
(property_promotion_parameter type: (_) @variable.type name: (_) @field)
(simple_parameter type: (_)? @variable.type name: (_) @variable)
(assignment_expression left: (variable_name) @variable right: (_) @value)
(assignment_expression left: (member_access_expression object: (variable_name) @_this name: (name) @field) right: (_) @value (#eq? @_this "$this"))
(function_call_expression function: [(name) (qualified_name)] @call) @expression
(member_call_expression object: (_) @receiver name: (name) @call) @expression
(nullsafe_member_call_expression object: (_) @receiver name: (name) @call) @expression
(scoped_call_expression scope: (_) @receiver name: (name) @call) @expression
(object_creation_expression [(name) (qualified_name)] @new) @expression
(base_clause (_) @extends)
(class_interface_clause (_) @extends)
(use_declaration [(name) (qualified_name)] @extends)
(class_constant_access_expression . [(name) (qualified_name)] @type)
(named_type) @type
