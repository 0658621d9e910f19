"""How long the language server takes to answer an edit, against proving the whole file.

Each rule of the largest shipped file is broken in turn, by making its result poison, and then
mended. Nothing is cached on disk, so mending proves the rule again.
"""

import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from lsp_client import Client

RESULT = re.compile(r"^[^#\n]*?=>([^}]*)\}", re.MULTILINE)


def measure(build: Path) -> dict[str, float]:
    lanefold = str(build / "bin" / "lanefold")
    shipped = (build / "share" / "lanefold").resolve()
    path = max(shipped.glob("*.rules"), key=lambda each: each.stat().st_size)
    text = path.read_text()

    cold = []
    for _ in range(3):
        start = time.perf_counter()
        command = [lanefold, "prove", "--no-cache", "--no-lint", str(path)]
        subprocess.run(command, check=True, capture_output=True)
        cold.append(time.perf_counter() - start)

    client = Client([lanefold, "lsp", "--no-cache"]).start(path.as_uri(), text)
    client.wait()
    edits = []
    for result in RESULT.finditer(text):
        broken = text[: result.start(1)] + " poison " + text[result.end(1) :]
        for edited in (broken, text):
            start = time.perf_counter()
            client.change(edited)
            client.wait(lambda: bool(client.errors()))
            edits.append(time.perf_counter() - start)
        if client.errors():
            raise RuntimeError(f"a mended rule is not proved: {client.errors()[0]['message']}")
    client.close()

    return {
        "edits": len(edits),
        "prove_file_ms": 1000 * min(cold),
        "median_edit_ms": 1000 * statistics.median(edits),
        "slowest_edit_ms": 1000 * max(edits),
        "median_edit_share": statistics.median(edits) / min(cold),
        "slowest_edit_share": max(edits) / min(cold),
    }


if __name__ == "__main__":
    for name, value in measure(Path(sys.argv[1])).items():
        print(f"{name:20} {value:10.3f}")
