"""compare.py exact|as-short PLUGIN FOLDER: the pass takes each @src to its @tgt, or to no more instructions."""

import pathlib
import re
import subprocess
import sys


def body(path, name, passes):
    command = ["opt", "-load-pass-plugin", sys.argv[2], f"-passes=function({passes}),strip", "-S", path]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    lines = re.search(rf"^define [^\n]*@{name}\(.*?^}}", text, re.M | re.S)[0].splitlines()
    return [line for line in lines if line.startswith("  ")]


pairs = sorted(pathlib.Path(sys.argv[3]).glob("*.ll"))
assert pairs
for pair in pairs:
    got, wanted = body(pair, "src", "lanefold"), body(pair, "tgt", "dce")
    assert got == wanted if sys.argv[1] == "exact" else len(got) <= len(wanted), (pair.name, got, wanted)
