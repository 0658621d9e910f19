"""fuzz.py BUILD FOLDER SECONDS SAMPLE fuzzes the front end, then follows what it accepts.

The corpus starts from each declaration in the tests, and stays in FOLDER. Few of libFuzzer's inputs
are well typed, so rules with one word swapped for another join them. SAMPLE of those that `check`
accepts go to `prove`, which must not crash. What is proved must compile.
"""

import collections
import pathlib
import random
import re
import subprocess
import sys

build, folder = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2])
seconds, sample = sys.argv[3], int(sys.argv[4])
root = pathlib.Path(__file__).resolve().parents[2]
seeds, corpus = folder / "seeds", folder / "corpus"
for each in seeds, corpus:
    each.mkdir(parents=True, exist_ok=True)

declarations = []
for path in sorted([*root.glob("tests/lit/*/*.rules"), *root.glob("rules/ops/*.rules")]):
    text = re.sub(r"#.*", "", path.read_text())
    # A shipped operation cannot be declared again under its own name.
    text = re.sub(r"\bop (\w+)\(", r"op my_\1(", text)
    declarations += re.split(r"\n(?=\w)", text)
for number, text in enumerate(declarations):
    (seeds / str(number)).write_text(text)
words = sorted(set(re.findall(r"\w+|[^\w\s\"\\]+", " ".join(declarations))))
(folder / "words").write_text("".join(f'"{word}"\n' for word in words if word.isascii()))

subprocess.run(
    [
        build / "bin/lanefold-fuzz-front-end",
        f"-max_total_time={seconds}",
        f"-dict={folder}/words",
        f"-artifact_prefix={folder}/",
        "-max_len=1024",
        "-print_final_stats=1",
        corpus,
        seeds,
    ],
    check=True,
)


def lanefold(*arguments):
    status = subprocess.run([build / "bin/lanefold", *arguments], capture_output=True).returncode
    assert status in range(4), f"crashed: lanefold {arguments}"
    return status


chance = random.Random(1)
swapped = folder / "swapped"
swapped.mkdir(exist_ok=True)
rules = [text for text in declarations if re.match(r"rule \w+ \{.*=>", text, re.DOTALL)]
for number in range(3 * sample):
    head, body = chance.choice(rules).split("{", 1)
    parts = re.split(r"(\w+)", body)
    parts[chance.randrange(1, len(parts), 2)] = chance.choice(parts[1::2] + ["0", "undef", "poison"])
    (swapped / str(number)).write_text(head + "{" + "".join(parts))

found = sorted([*corpus.iterdir(), *swapped.iterdir()])
chance.shuffle(found)
accepted = [each for each in found if b"{" in each.read_bytes() and lanefold("check", each) == 0]
statuses = {each: lanefold("prove", "--no-lint", "--timeout=3", each) for each in accepted[:sample]}
print(f"{len(found)} inputs, {len(accepted)} accepted")
print("exit statuses of prove:", dict(collections.Counter(statuses.values())))
assert 2 not in statuses.values(), "prove refuses what check accepts"

# Operations are global, so two inputs that declare one cannot share a plugin.
proved = [
    each
    for each, status in statuses.items()
    if status == 0 and not re.search(rb"\b(op\s+\w+\s*\(|class\s)", each.read_bytes())
]
subprocess.run([build / "bin/lanefold", "build", *proved, "-o", folder / "proved.so"], check=True)
print(f"{len(proved)} proved inputs compiled")
