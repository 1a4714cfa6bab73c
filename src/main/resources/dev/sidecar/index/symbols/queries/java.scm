(class_declaration name: (_) @name) @definition.class
(record_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(annotation_type_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(method_declaration name: (_) @name) @definition.method
(annotation_type_element_declaration name: (_) @name) @definition.method
(constructor_declaration name: (_) @name) @definition.constructor
(compact_constructor_declaration name: (_) @name) @definition.constructor

; family: jvm
; modules: packages
; traits: implicit-self separate-calls closed-types c-comments
; self: this
; parent: super
(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration) @import.path
[(lambda_expression) (for_statement) (enhanced_for_statement) (catch_clause) (static_initializer)] @block
(method_declaration type: (_) @returns)
(local_variable_declaration type: (_) @variable.type declarator: (variable_declarator name: (_) @variable value: (_)? @value))
(field_declaration type: (_) @variable.type declarator: (variable_declarator name: (_) @variable value: (_)? @value))
(constant_declaration type: (_) @variable.type declarator: (variable_declarator name: (_) @variable value: (_)? @value))
(formal_parameter type: (_) @variable.type name: (_) @variable)
(spread_parameter (variable_declarator name: (_) @variable))
(enhanced_for_statement type: (_) @variable.type name: (_) @variable)
(resource type: (_) @variable.type name: (_) @variable value: (_) @value)
(catch_formal_parameter (catch_type) @variable.type name: (_) @variable)
(instanceof_expression right: (_) @variable.type name: (_) @variable)
(type_pattern (_) @variable.type (identifier) @variable)
(record_pattern_component (_) @variable.type (identifier) @variable)
(lambda_expression parameters: (identifier) @variable)
(inferred_parameters (identifier) @variable)
(enum_declaration name: (_) @variable.type body: (enum_body (enum_constant name: (_) @variable)))
(method_invocation object: (_)? @receiver name: (_) @call) @expression
(method_reference . (_) @receiver (identifier) @call .)
(method_reference . (_) @new "new")
(explicit_constructor_invocation constructor: (_) @call)
(object_creation_expression type: (_) @new (class_body)? @anonymous) @expression
(superclass (_) @extends)
(super_interfaces (type_list (_) @extends))
(extends_interfaces (type_list (_) @extends))
(cast_expression type: (_) @cast) @expression
(field_access object: (identifier) @use)
(marker_annotation name: (_) @type)
(annotation name: (_) @type)
(scoped_type_identifier) @type
(type_identifier) @type
