"""oversize.py FOLDER writes a file that is past each limit."""

import pathlib
import sys


def guarded(condition, name="r", header=""):
    return f"rule {name} {header} {{ shuffle(a, _, m) if {condition} => a }}\n"


def nested(operation, depth):
    return f"{operation}(" * depth + "a" + ", _)" * depth


def doubling(levels, first):
    return f"fn f0(k) = {first}\n" + "".join(
        f"fn f{n + 1}(k) = f{n}(k) + f{n}(k)\n" for n in range(levels)
    )


def loops(count):
    return " ".join(f"for op{n} in {{add, sub}}" for n in range(count))


files = {
    "size": "#" * (4 << 20) + "\n",
    "name": guarded("true", "r" * 1025),
    "number": guarded("len(m) < 9223372036854775808"),
    "digits": f"rule r {{ fadd(a, 0.{'0' * 40}) => a }}",
    "parentheses": guarded("(" * 100_000 + "true" + ")" * 100_000),
    "negations": guarded("not " * 100_000 + "true"),
    "sum": guarded("len(m) == 1" + " + 1" * 5_000),
    "tokens": guarded("m == [0" + ", 0" * 10_000 + "]"),
    "calls": "".join(f"fn f{n}(k) = f{n + 1}(k)\n" for n in range(300)) + "fn f300(k) = k\n",
    "classes": "".join(f"class c{n} = c{n + 1}\n" for n in range(300)) + "class c300 = add\n",
    "members": "".join(f"class c{n} = add\n" for n in range(4_100))
    + f"class all = {{{', '.join(f'c{n}' for n in range(4_100))}}}",
    "variables": guarded("true", header=" ".join(f"for op{n} in add" for n in range(33))),
    "functions": doubling(60, "k") + guarded("f60(1) == len(m)"),
    "lets": "rule r { add(v0, _) "
    + "".join(f"let v{n + 1} = add(v{n}, v{n}) " for n in range(60))
    + "=> v60 }",
    "instances": guarded("len(m) == 1", header=loops(13)),
    "program": doubling(12, "k") + guarded("f12(1) == len(m)", header=loops(12)),
    "pattern": f"rule r {{ {nested('sub', 33)} => a }}",
    "orders": f"rule r {{ {nested('add', 9)} => a }}",
    "operands": 'lanewise op f(a: T, b: T, c: T, d: T, e: T, f: T) -> T { value = a intrinsic "f"(a) }',
    "width": "rule r { add(a: i129, 0) => a }",
    "lanes": "rule r { add(a: <4097 x i8>, 0) => a }",
    "errors": "rule\n" * 100_000,
    "warnings": "".join(f"rule r{n} {{ select(c, a, a) => a }} " for n in range(1_100)),
    "import34": "",
}
files.update({f"import{n}": f'import "import{n + 1}.rules"' for n in range(34)})

folder = pathlib.Path(sys.argv[1])
folder.mkdir(parents=True)
for name, text in files.items():
    (folder / f"{name}.rules").write_text(text)
