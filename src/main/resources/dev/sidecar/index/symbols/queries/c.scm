(function_definition declarator: [
  (function_declarator declarator: (identifier) @name)
  (_ (function_declarator declarator: (identifier) @name))
  (pointer_declarator (pointer_declarator (function_declarator declarator: (identifier) @name)))]) @definition.function
(struct_specifier name: (_) @name body: (_)) @definition.struct
(union_specifier name: (_) @name body: (_)) @definition.struct
(enum_specifier name: (_) @name body: (_)) @definition.enum
(type_definition declarator: (type_identifier) @name) @definition.type
(preproc_function_def name: (_) @name) @definition.macro

; family: c
; modules: global
; traits: implicit-self open-types c-comments
; self: this
; wrappers: unique_ptr shared_ptr
(preproc_include path: (string_literal) @import.all)
(declaration declarator: (function_declarator) @block)
(field_declaration declarator: (function_declarator) @block)
(function_definition type: (_) @returns)
(parameter_declaration type: (_) @variable.type declarator: (_) @variable)
(field_declaration type: (_) @variable.type declarator: [(field_identifier) @variable (pointer_declarator declarator: (field_identifier) @variable)])
(declaration type: (_) @variable.type declarator: [
  (identifier) @variable
  (pointer_declarator declarator: (identifier) @variable)
  (init_declarator declarator: (_) @variable value: (_) @value)])
(call_expression function: (identifier) @call) @expression
(call_expression function: (field_expression argument: (_) @receiver field: (_) @call)) @expression
(argument_list (identifier) @use)
(type_identifier) @type
