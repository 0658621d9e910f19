"""Seeded inputs for the benchmark, as text."""

import random

HEADER = 'target triple = "x86_64-unknown-linux-gnu"\n'
FOOTER = 'attributes #0 = { "target-cpu"="x86-64-v3" }\n'
SHAPES = [(2, "double"), (4, "float"), (8, "float"), (4, "i32"), (8, "i16"), (16, "i8"), (4, "i64")]


def module(functions: list[str]) -> str:
    return HEADER + "".join(functions) + FOOTER


def function(name: str, result: str, parameters: str, lines: list[str]) -> str:
    return f"define {result} @{name}({parameters}) #0 {{\n  " + "\n  ".join(lines) + "\n}\n"


def random_mask(rng: random.Random, count: int) -> str:
    shift = rng.randrange(count)
    choices = [
        [shift for _ in range(count)],
        [(lane + shift) % count for lane in range(count)],
        [lane + count * rng.randrange(2) for lane in range(count)],
        [(lane >> 1) + count * (lane & 1) for lane in range(count)],
        [rng.randrange(2 * count) for _ in range(count)],
    ]
    return f"<{count} x i32> <" + ", ".join(f"i32 {entry}" for entry in rng.choice(choices)) + ">"


def lane_work(rng: random.Random, functions: int, steps: int) -> str:
    """Chains of shuffles and inserts, with some arithmetic and some shared values."""
    bodies = []
    for number in range(functions):
        count, element = SHAPES[number % len(SHAPES)]
        vector = f"<{count} x {element}>"
        known, lines = ["%a", "%b", "%c"], []
        for step in range(steps):
            last, other = known[-1], rng.choice(known[:2] + known[-3:])
            roll = rng.randrange(20)
            if roll < 10:
                made = f"shufflevector {vector} {last}, {vector} {other}, {random_mask(rng, count)}"
            elif roll < 17:
                lines.append(f"%s{step} = extractelement {vector} {other}, i32 {rng.randrange(count)}")
                made = f"insertelement {vector} {last}, {element} %s{step}, i32 {rng.randrange(count)}"
            else:
                made = f"{'add' if element[0] == 'i' else 'fadd'} {vector} {last}, {other}"
            known.append(f"%t{step}")
            lines.append(f"%t{step} = {made}")
            if rng.randrange(8) == 0:
                lines.append(f"store volatile {vector} %t{step}, ptr %sink")
        parameters = f"{vector} %a, {vector} %b, {vector} %c, ptr %sink"
        bodies.append(function(f"work{number}", vector, parameters, [*lines, f"ret {vector} {known[-1]}"]))
    return module(bodies)


def insert_chains(rng: random.Random, functions: int, count: int) -> str:
    """A vector of `count` lanes, gathered one lane at a time from two others."""
    vector = f"<{count} x i32>"
    bodies = []
    for number in range(functions):
        lines, last = [], "poison"
        for lane in range(count):
            lines.append(f"%s{lane} = extractelement {vector} %{rng.choice('ab')}, i32 {rng.randrange(count)}")
            lines.append(f"%t{lane} = insertelement {vector} {last}, i32 %s{lane}, i32 {lane}")
            last = f"%t{lane}"
        bodies.append(function(f"gather{number}", vector, f"{vector} %a, {vector} %b", [*lines, f"ret {vector} {last}"]))
    return module(bodies)


def many_users(rng: random.Random, functions: int, users: int) -> str:
    """One shuffle, read by `users` others."""
    vector = "<8 x i32>"
    bodies = []
    for number in range(functions):
        lines = [f"%shared = shufflevector {vector} %a, {vector} %b, {random_mask(rng, 8)}"]
        for user in range(users):
            lines.append(f"%t{user} = shufflevector {vector} %shared, {vector} %a, {random_mask(rng, 8)}")
            lines.append(f"store volatile {vector} %t{user}, ptr %sink")
        bodies.append(function(f"spread{number}", "void", f"{vector} %a, {vector} %b, ptr %sink", [*lines, "ret void"]))
    return module(bodies)


def extra_rules(rng: random.Random, count: int) -> str:
    """Right rules on the operations that the workloads use, which seldom match."""
    binary = ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "umin", "umax", "smin", "smax"]
    rules = []
    for number in range(count):
        inner = f"{rng.choice(binary)}({rng.choice(binary)}(_, _), _)"
        lane = rng.randrange(16)
        pattern, guard, result = rng.choice([
            (f"shuffle(x @ {inner}, _, m)", "len(m) == len(x) and all(m[i] == i for i in lanes(m))", "x"),
            (f"shuffle(_, x @ {inner}, m)", "len(m) == len(x) and all(m[i] == i + len(x) for i in lanes(m))", "x"),
            (f"extract(insert(_, x @ {inner}, const k), const k)", f"k == {lane}", "x"),
            (f"insert(x @ {inner}, extract(x, const k), const k)", f"k == {lane}", "x"),
        ])
        rules.append(f"rule extra{number} {{ {pattern} if {guard} => {result} }}\n")
    return "".join(rules)
