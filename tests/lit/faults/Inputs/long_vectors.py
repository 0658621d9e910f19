"""Prints one function of n instructions on vectors of n lanes for each way to build such a vector."""

import sys

n = int(sys.argv[1])
vector = f"<{n} x i32>"
print('target triple = "x86_64-unknown-linux-gnu"')
for kind in ["gather", "loads", "reversed", "sums", "copy"]:
    print(f"define {vector} @{kind}({vector} %v0, {vector} %a, {vector} %b, {vector} %c, ptr %p) {{")
    for i in range(n):
        source = "a" if kind in ("reversed", "copy") else "abc"[i % 3]
        scalar = "load volatile i32, ptr %p" if kind == "loads" else f"extractelement {vector} %{source}, i32 {n - 1 - i}"
        print(f"%x{i} = {scalar}")
        if kind == "sums":
            print(f"%s{i} = add {vector} %v{i}, %a")
        print(f"%v{i + 1} = insertelement {vector} %{'s' if kind == 'sums' else 'v'}{i}, i32 %x{i}, i32 {i}")
    if kind == "reversed":
        print(f"%r = call {vector} @llvm.vector.reverse({vector} %v{n})\nret {vector} %r\n}}")
    else:
        print(f"ret {vector} %v{n}\n}}")
