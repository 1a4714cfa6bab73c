(class_definition name: (_) @name) @definition.class
(function_definition name: (_) @name) @definition.function
(module (expression_statement (assignment left: (identifier) @name)) @definition.variable)

; family: python
; modules: files
; traits: dotted-imports
; self: self cls
; parent: super
; wrappers: Optional Final ClassVar Annotated
; constructors: __init__
; folder-files: __init__
(import_statement name: (dotted_name . (identifier) @import.module))
(import_statement name: (aliased_import name: (_) @import.module alias: (_) @import.alias))
(import_from_statement module_name: (_) @import.module name: (dotted_name) @import.name)
(import_from_statement module_name: (_) @import.module name: (aliased_import name: (_) @import.name alias: (_) @import.alias))
(import_from_statement module_name: (_) @import.all (wildcard_import))
(lambda) @block
(function_definition return_type: (_) @returns)
(typed_parameter . (identifier) @variable type: (_) @variable.type)
(typed_default_parameter name: (_) @variable type: (_) @variable.type)
(default_parameter name: (_) @variable)
(parameters (identifier) @variable)
(lambda_parameters (identifier) @variable)
(assignment left: (identifier) @variable type: (_)? @variable.type right: (_)? @value)
(assignment left: (attribute object: (identifier) @_self attribute: (_) @field) type: (_)? @variable.type right: (_)? @value (#eq? @_self "self"))
(as_pattern . (_) @value alias: (as_pattern_target (identifier) @variable))
(for_statement left: (identifier) @variable)
(for_in_clause left: (identifier) @variable)
(pattern_list (identifier) @variable)
(call function: (identifier) @call) @expression
(call function: (attribute object: (_) @receiver attribute: (_) @call)) @expression
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @extends))
(type [(identifier) (attribute) (generic_type)] @type)
(type (string (string_content) @type))
(attribute object: (_) @receiver attribute: (_) @use)
(primary_expression/identifier) @use
