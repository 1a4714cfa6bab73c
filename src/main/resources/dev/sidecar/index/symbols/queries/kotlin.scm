(class_declaration "interface" (type_identifier) @name) @definition.interface
(class_declaration (type_identifier) @name) @definition.class
(object_declaration (type_identifier) @name) @definition.class
(type_alias . (type_identifier) @name) @definition.type
(function_declaration (simple_identifier) @name) @definition.function
(source_file (property_declaration (variable_declaration (simple_identifier) @name)) @definition.variable)

; family: jvm
; modules: packages
; traits: implicit-self separate-calls c-comments
; self: this
; parent: super
(package_header (identifier) @package)
(import_header) @import.path
(lambda_literal) @block
(object_literal) @anonymous
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] @returns)
(variable_declaration (simple_identifier) @variable [(user_type) (nullable_type)] @variable.type)
(property_declaration (variable_declaration (simple_identifier) @variable) "=" . (_) @value)
(variable_declaration (simple_identifier) @variable)
(parameter (simple_identifier) @variable . (_) @variable.type)
(class_parameter (simple_identifier) @variable . (_) @variable.type)
(call_expression . (simple_identifier) @call) @expression
(call_expression . (navigation_expression . (_) @receiver (navigation_suffix (simple_identifier) @call))) @expression
(delegation_specifier [(user_type) @extends (constructor_invocation (user_type) @extends)])
(user_type) @type
