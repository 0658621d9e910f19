"""Formats copies of rule files that have random white space and comments between their tokens."""

import random
import re
import subprocess
import sys
from pathlib import Path

TOKEN = re.compile(r'#[^\n]*|"[^"\n]*"|\d+\.\d+(?:e\d+)?|\w+|=>|->|\.\.\.|<<|[=!<>]=|\S')
GAPS = [" "] * 12 + ["\t ", "\n", "\n", "\n\n\n   ", " # beside\n", "\n# above\n", "\n\n#\n\n"]


def tokens(text):
    return [token.rstrip() for token in TOKEN.findall(text)]


def formatted(text):
    return subprocess.check_output(["lanefold", "fmt", "-"], input=text, text=True)


for path in sys.argv[1:]:
    for seed in range(4):
        pick = random.Random(seed).choice
        gaps = GAPS + [" "] * 60 * (seed % 2)
        text = "".join(
            token + ("\n" if token[0] == "#" else pick(gaps))
            for token in tokens(Path(path).read_text())
        )
        once = formatted(text)
        assert tokens(once) == tokens(text), f"{path}, seed {seed}: a token or comment changed"
        assert formatted(once) == once, f"{path}, seed {seed}: formatting twice differs"
