class: 1          # ends a comment */ throw 1; /*
2fast: 0.1234567890123456 # ends in a backslash \
a-b: 1.5
a_b: 2.5           # trigraph ??/
"a b": 3.5
größe: 1e-30
__proto__: {polluted: true}
std: {array: [1, 2.5], size_t: []}
linux: "quote \" slash \\ line \n sep \u2028 `${x}` </script> é ??/"
NULL: ~
"": empty
seed: 12345678901234567890
wheels: [{radius: 0.3}, {radius: 0.4}]
names: [a, "b\"c"]
nothing: {}
far: -.inf
