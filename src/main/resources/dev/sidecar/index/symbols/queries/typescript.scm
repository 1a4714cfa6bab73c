; inherits: ecma
(abstract_class_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(type_alias_declaration name: (_) @name) @definition.type
(internal_module name: (_) @name) @definition.module
(abstract_method_signature name: (_) @name) @definition.method
(interface_body (method_signature name: (_) @name) @definition.method)
(ambient_declaration (function_signature name: (_) @name)) @definition.function
(public_field_definition name: (_) @name value: (arrow_function)) @definition.method

(_ return_type: (type_annotation) @returns)
(variable_declarator name: (identifier) @variable type: (_)? @variable.type value: (_)? @value)
(public_field_definition name: (_) @variable type: (_)? @variable.type value: (_)? @value)
(property_signature name: (_) @variable type: (_) @variable.type)
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @field type: (_) @variable.type)
(required_parameter pattern: (identifier) @variable type: (_)? @variable.type)
(optional_parameter pattern: (identifier) @variable type: (_)? @variable.type)
(extends_clause value: (_) @extends)
(implements_clause (_) @extends)
(extends_type_clause type: (_) @extends)
(as_expression (type_identifier) @cast) @expression
(nested_type_identifier) @type
(type_identifier) @type
(member_expression object: (_) @receiver property: (_) @use)
[(identifier) (shorthand_property_identifier)] @use
