"""fire.py PLUGIN FOLDER: for each pair, the rules named after it make @src compute as @tgt does."""

import pathlib
import re
import subprocess
import sys


def returned(module: str, function: str) -> str:
    """The value that the function returns, as one expression."""
    found = re.search(rf"^define [^\n]*@{function}\(.*?^}}", module, re.M | re.S)
    assert found
    values = dict(re.findall(r"^  (%[\w.]+) = (.*)", found[0], re.M))

    def expand(text: str) -> str:
        return re.sub(r"%[\w.]+", lambda name: f"({expand(values[name[0]])})" if name[0] in values else name[0], text)

    return expand(re.findall(r"^  ret (.*)", found[0], re.M)[0])


def optimize(pair: pathlib.Path, passes: str) -> str:
    command = ["opt", "-load-pass-plugin", sys.argv[1], f"-passes={passes}", "-S", str(pair)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


folder = pathlib.Path(sys.argv[2])
rules = re.findall(r"\brule (\w+)", (folder / "folds.rules").read_text())
pairs = sorted(folder.glob("*.ll"))
for pair in pairs:
    only = ";".join(f"only={rule}" for rule in rules if rule.startswith(pair.stem.replace("-", "_")))
    assert only, pair.name
    got, wanted = returned(optimize(pair, f"lanefold<{only}>"), "src"), returned(optimize(pair, "verify"), "tgt")
    if got != wanted:
        print(f"{pair.name} gives\n  {got}\nand not\n  {wanted}")
print(f"compared {len(pairs)} pairs")
