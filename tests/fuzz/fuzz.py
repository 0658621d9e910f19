"""fuzz.py BUILD FOLDER RUNS SAMPLE fuzzes the front end, then follows what it accepts.

The corpus starts from each declaration in the tests and the shipped rules, and stays in FOLDER. SAMPLE of the
new inputs that `check` accepts go to `prove`, which must not crash. What is proved must compile.
"""

import collections
import pathlib
import random
import re
import subprocess
import sys

build, folder = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2])
runs, sample = sys.argv[3], int(sys.argv[4])
root = pathlib.Path(__file__).resolve().parents[2]
seeds, corpus = folder / "seeds", folder / "corpus"
for each in seeds, corpus:
    each.mkdir(parents=True, exist_ok=True)

declarations = []
for path in sorted([*root.glob("tests/lit/*/*.rules"), *root.glob("rules/**/*.rules")]):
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
        f"-runs={runs}",
        "-seed=1",
        "-len_control=0",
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


found = sorted(corpus.iterdir())
random.Random(1).shuffle(found)
accepted = [each for each in found if b"=>" in each.read_bytes() and lanefold("check", each) == 0]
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
