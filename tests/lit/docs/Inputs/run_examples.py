"""run_examples.py ROOT SCRATCH CACHE runs the examples in README.md and docs/.

```rules            must be proved; after it, `wrong`, `bad` or `undecided` expects that instead
```ANY file=NAME    is saved under that name, for the commands that follow
```console run      each `$` line is run, and must print the lines under it; `...` stands for any
                    text, or alone for any lines
"""

import pathlib
import re
import subprocess
import sys

root, scratch, cache = map(pathlib.Path, sys.argv[1:])
statuses = {"wrong": 1, "bad": 2, "undecided": 3}
failures = []
counts = {"rules": 0, "commands": 0}


def run(command, folder):
    return subprocess.run(
        command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def prove(place, marks, text, folder):
    (folder / "example.rules").write_text(text)
    expected = next((statuses[mark] for mark in marks if mark in statuses), 0)
    done = run(["lanefold", "prove", f"--cache={cache}", "example.rules"], folder)
    counts["rules"] += 1
    if done.returncode != expected:
        failures.append(f"{place}: exit status {done.returncode}, not {expected}\n{done.stdout}")


def replay(place, text, folder):
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
        # Tests call LLVM's tools by their plain names, which may be wrappers.
        done = run(["bash", "-c", command.replace("opt-22", "opt")], folder)
        pattern = "".join(
            r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r" *\n"
            for line in shown.splitlines()
        )
        counts["commands"] += 1
        if not re.fullmatch(pattern, done.stdout):
            failures.append(f"{place}: '{command}' printed\n{done.stdout}")


for page in sorted([*root.glob("README.md"), *root.glob("docs/*.md")]):
    folder = scratch / page.stem
    folder.mkdir(parents=True)
    source = page.read_text()
    for block in re.finditer(r"(?ms)^```([^\n]*)\n(.*?)^```$", source):
        line = source.count("\n", 0, block.start()) + 1
        place, marks, text = f"{page}:{line}", block[1].split(), block[2]
        for mark in marks:
            if mark.startswith("file="):
                (folder / mark.removeprefix("file=")).write_text(text)
        if marks[:1] == ["rules"]:
            prove(place, marks, text, folder)
        elif marks == ["console", "run"]:
            replay(place, text, folder)

assert all(counts.values()), f"no examples found: {counts}"
sys.exit("\n".join(failures) or None)
