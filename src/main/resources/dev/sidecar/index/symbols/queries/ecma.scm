; What JavaScript and TypeScript share.
(class_declaration name: (_) @name) @definition.class
(function_declaration name: (_) @name) @definition.function
(generator_function_declaration name: (_) @name) @definition.function
(method_definition name: (_) @name) @definition.method
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression)]) @definition.function
(variable_declarator name: (identifier) @name value: (class)) @definition.class
(assignment_expression
  left: (member_expression property: (_) @name)
  right: [(arrow_function) (function_expression)]) @definition.function
(pair key: (property_identifier) @name value: [(arrow_function body: (statement_block)) (function_expression)]) @definition.method
(export_statement declaration: (_ (variable_declarator name: (identifier) @name) @definition.variable))
(program (lexical_declaration (variable_declarator name: (identifier) @name) @definition.variable))

; family: ecma
; modules: files
; traits: c-comments
; self: this
; parent: super
; wrappers: Promise Readonly
; constructors: constructor
; folder-files: index
(import_statement (import_clause (named_imports (import_specifier name: (_) @import.name alias: (_)? @import.alias))) source: (_) @import.module)
(import_statement (import_clause (identifier) @import.default) source: (_) @import.module)
(import_statement (import_clause (namespace_import (identifier) @import.alias)) source: (_) @import.module)
(export_statement (export_clause (export_specifier name: (_) @import.name alias: (_)? @import.alias)) source: (_) @import.module)
(export_statement (export_clause (export_specifier name: (_) @import.name alias: (_) @import.alias)) !source)
(export_statement (namespace_export (_) @import.alias) source: (_) @import.module)
(export_statement "*" source: (_) @import.all)
(export_statement "default" [(identifier) @export.default (_ name: (_) @export.default)])
(assignment_expression left: (member_expression) @_exports right: (identifier) @export.whole (#eq? @_exports "module.exports"))
(variable_declarator
  name: [(identifier) @import.alias
    (object_pattern [(shorthand_property_identifier_pattern) @import.name (pair_pattern key: (_) @import.name value: (identifier) @import.alias)])]
  value: (call_expression function: (identifier) @_require arguments: (arguments (string) @import.module))
  (#eq? @_require "require"))
[(arrow_function) (function_expression)] @block
(assignment_expression left: (member_expression object: (this) property: (_) @field) right: (_) @value)
(arrow_function parameter: (_) @variable)
(for_in_statement left: (identifier) @variable)
(catch_clause parameter: (identifier) @variable)
(shorthand_property_identifier_pattern) @variable
(array_pattern (identifier) @variable)
(call_expression function: [(identifier) (super)] @call) @expression
(call_expression function: (member_expression object: (_) @receiver property: (_) @call)) @expression
(new_expression constructor: [(identifier) (member_expression)] @new) @expression
