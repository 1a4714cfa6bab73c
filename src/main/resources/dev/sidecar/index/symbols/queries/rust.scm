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
