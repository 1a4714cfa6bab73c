(class name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.class
(module name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.module
(method name: (_) @name) @definition.function
(singleton_method name: (_) @name) @definition.method

; family: ruby
; modules: global
; traits: implicit-self open-types new-method marked-names
; self: self
; constructors: initialize
(call method: (identifier) @_require arguments: (argument_list . (string) @import.all) (#any-of? @_require "require" "require_relative"))
[(block) (do_block)] @block
(method_parameters [(identifier) @variable (_ name: (identifier) @variable)])
(block_parameters (identifier) @variable)
(assignment left: (identifier) @variable right: (_) @value)
(assignment left: (instance_variable) @field right: (_) @value)
(superclass (_) @extends)
(call method: (identifier) @_include arguments: (argument_list [(constant) (scope_resolution)] @extends) (#any-of? @_include "include" "extend" "prepend"))
(call receiver: (_)? @receiver method: (identifier) @call) @expression
(scope_resolution) @type
(constant) @type
(identifier) @use
