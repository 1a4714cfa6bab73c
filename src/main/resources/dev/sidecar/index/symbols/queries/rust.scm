(struct_item name: (_) @name) @definition.struct
(union_item name: (_) @name) @definition.struct
(enum_item name: (_) @name) @definition.enum
(trait_item name: (_) @name) @definition.interface
(source_file (type_item name: (_) @name) @definition.type)
(mod_item name: (_) @name body: (_)) @definition.module
(function_item name: (_) @name) @definition.function
(function_signature_item name: (_) @name) @definition.function
(macro_definition name: (_) @name) @definition.macro
(const_item name: (_) @name) @definition.variable
(static_item name: (_) @name) @definition.variable
(impl_item type: [(type_identifier) @name (generic_type type: (type_identifier) @name)]) @definition.scope

; family: rust
; modules: files
; traits: dotted-imports crates open-types separate-calls c-comments
; self: self Self
; wrappers: Box Rc Arc Result
; folder-files: mod lib main
(use_declaration argument: (_) @import.path)
(closure_expression) @block
(_ return_type: (_) @returns)
(parameter pattern: (identifier) @variable type: (_) @variable.type)
(field_declaration name: (_) @variable type: (_) @variable.type)
(let_declaration pattern: (identifier) @variable type: (_)? @variable.type value: (_)? @value)
(closure_parameters (identifier) @variable)
(for_expression pattern: (identifier) @variable)
(tuple_struct_pattern "(" (identifier) @variable)
(call_expression function: [(identifier) (scoped_identifier) (generic_function)] @call) @expression
(call_expression function: (field_expression value: (_) @receiver field: (_) @call)) @expression
(macro_invocation macro: (_) @call)
(token_tree (identifier) @receiver . "." . (identifier) @call . (token_tree))
(token_tree ["(" ","] . (identifier) @call . (token_tree))
(struct_expression name: (_) @new) @expression
(impl_item trait: (_) @extends)
(trait_item bounds: (trait_bounds (_) @extends))
(scoped_type_identifier) @type
(type_identifier) @type
(scoped_identifier) @use
(arguments (identifier) @use)
