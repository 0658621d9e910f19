"""Holds the price of random single shuffles against the number of instructions that llc makes of them."""

import collections
import random
import re
import subprocess
import sys

TARGETS = [
    ("x86_64", "x86-64", "", [128]),
    ("x86_64", "x86-64-v2", "", [128]),
    ("x86_64", "x86-64-v3", "", [128, 256]),
    ("x86_64", "x86-64-v4", "", [128, 256, 512]),
    ("aarch64", "generic", "+neon", [64, 128]),
    ("armv7a-linux-gnueabihf", "cortex-a9", "+neon", [64, 128]),
    ("riscv64", "generic-rv64", "+m,+d,+v", [128, 256]),
    ("wasm32", "generic", "+simd128", [128]),
]
COUNT = 300


def mask(draw: random.Random, n: int) -> list[int]:
    lane, half, group = draw.randrange(n), draw.randrange(2), draw.choice([size for size in (2, 4, 8) if size <= n])
    return draw.choice([
        [(i + half * n) // 2 + n * (i % 2) for i in range(n)],
        [2 * i + half for i in range(n)],
        [i // 2 * 2 + half + n * (i % 2) for i in range(n)],
        [i + lane for i in range(n)],
        [i ^ (group - 1) for i in range(n)],
        [lane] * n,
        [i + n * draw.randrange(2) for i in range(n)],
        [n + draw.randrange(n) if i == lane else i for i in range(n)],
        [draw.randrange(n + half * n) for _ in range(n)],
    ])


def module(draw: random.Random, triple: str, cpu: str, features: str, widths: list[int]) -> str:
    text = f'target triple = "{triple}"\nattributes #0 = {{ nounwind "target-cpu"="{cpu}" "target-features"="{features}" }}\n'
    for number in range(COUNT):
        width = draw.choice(widths)
        bits = draw.choice([bits for bits in (8, 16, 32, 64) if bits < width])
        vector, entries = f"<{width // bits} x i{bits}>", ", ".join(f"i32 {i}" for i in mask(draw, width // bits))
        text += f"""define {"arm_aapcs_vfpcc" * triple.startswith("arm")} {vector} @f{number}({vector} %a, {vector} %b) #0 {{
          %r = shufflevector {vector} %a, {vector} %b, <{width // bits} x i32> <{entries}>
          ret {vector} %r
        }}\n"""
    return text


def main(plugin: str) -> None:
    for target in TARGETS:
        text = module(random.Random(1), *target)
        priced = ["opt", "-load-pass-plugin", plugin, "-passes=lanefold<only=reverse_twice>", "-pass-remarks-analysis=lanefold"]
        remarks = subprocess.run([*priced, "-disable-output"], input=text, text=True, capture_output=True, check=True).stderr
        prices = {name: (int(least), int(most)) for name, least, most in re.findall(r"in (\w+) costs (\d+) to (\d+)", remarks)}
        lengths: collections.Counter[str] = collections.Counter()
        assembly = subprocess.check_output(["llc", "-O3"], input=text, text=True)
        for name, body in re.findall(r"^(f\d+):(.*?)-- End function", assembly, re.M | re.S):
            lengths[name] = len(re.findall(r"^\t(?!local\.|end_|ret|bx)[a-z]", body, re.M))
        # The result must end up in the first argument's register, which may take a copy.
        outside = [name for name, (least, most) in prices.items() if not least <= lengths[name] <= most + 1]
        print(target[:2], outside)
        assert len(prices) == COUNT and len(outside) <= COUNT // 50


main(sys.argv[1])
