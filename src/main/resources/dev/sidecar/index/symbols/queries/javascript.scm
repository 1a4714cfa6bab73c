; inherits: ecma
(field_definition property: (_) @name value: (arrow_function)) @definition.method

(field_definition property: (_) @variable value: (_) @value)
(formal_parameters [(identifier) @variable (assignment_pattern left: (identifier) @variable)])
(variable_declarator name: (identifier) @variable value: (_)? @value)
(class_heritage (_) @extends)
(jsx_opening_element name: (_) @call)
(jsx_self_closing_element name: (_) @call)
(member_expression object: (_) @receiver property: (_) @use)
[(identifier) (shorthand_property_identifier)] @use
