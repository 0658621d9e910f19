"""mend.py LANEFOLD FILE.rules... drops each guard in turn, and counts the rules that are mended.

A guard is one side of a top-level `and` in an `if` line, and it is needed if the rule is wrong
without it. A mended rule keeps all of the original's matches if no match passes the original's
guards and fails the offered one, which the prover decides. Any other is run on the instances that
`lanefold test` makes of the original.
"""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

RULE = re.compile(r"(?ms)^(?:(?:canonical|preferred|try|tree) )*rule (\w+).*?^\}\n")
IF_LINE = re.compile(r"(?ms)^  if (.*?)\n(?=  (?:if|let|=>|#))")


def sides(condition: str) -> Iterator[tuple[int, int]]:
    """The spans of the sides of its outermost `and`."""
    flat, depth = "", 0
    for letter in condition:
        depth += (letter in "([") - (letter in ")]")
        flat += "." if depth else letter
    start = 0
    if not re.search(r"\sor\s|\?", flat):
        for found in re.finditer(r"\s+and\s+", flat):
            yield start, found.start()
            start = found.end()
    yield start, len(condition)


def prove(lanefold: str, text: str, name: str, *options: str) -> dict[str, Any]:
    with tempfile.NamedTemporaryFile("w", suffix=".rules") as file:
        file.write(text)
        file.flush()
        command = [lanefold, "prove", "--json", "--no-lint", "-j1", "--timeout=10", *options]
        done = subprocess.run([*command, file.name], capture_output=True, text=True, check=False)
    results: list[dict[str, Any]] = json.loads(done.stdout)["results"]
    return next((found for found in results if found["name"] == name), {"verdict": "bad"})


def keeps_all(lanefold: str, context: str, rule: str, name: str, guard: str) -> bool:
    before, arrow, after = rule.rpartition("=>")
    lost = f"{context}{before}if not ({guard})\n  {arrow}{after}"
    return bool(prove(lanefold, lost, name, "--offer-timeout=0")["verdict"] == "never-applies")


def fires_on_instances(lanefold: str, context: str, rule: str, broken: str, offer: str) -> bool:
    guard, _, line = offer.removeprefix("add '").removesuffix("'").partition("' before '")
    before, marker, after = broken.rpartition(line or "=>")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The shipped rules that the file imports are not to be built.
        context = re.sub(r'(?m)^import (?!.*common).*$', "", context)
        (folder / "old.rules").write_text(context + rule)
        (folder / "new.rules").write_text(f"{context}{before}{guard}\n  {marker}{after}")

        def output(*command: str | Path) -> str:
            return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stderr

        output(lanefold, "test", "old.rules", "--instances=4", "--pairs=pairs")
        output(lanefold, "build", "new.rules", "-o", "new.so")
        instances = list(folder.glob("pairs/*.ll"))
        for pair in instances:
            pair.write_text(re.sub(r"(?ms)^define [^\n]*@tgt.*?^\}\n", "", pair.read_text()))
        run = ["opt-22", "-load-pass-plugin=./new.so", "-passes=lanefold<once>", "-pass-remarks=lanefold"]
        return bool(instances) and all("rewrote" in output(*run, "-disable-output", pair) for pair in instances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lanefold")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--only", default="", help="a regular expression for the rules' names")
    given = parser.parse_args()
    times: list[float] = []
    mended = whole = firing = 0
    for path in given.files:
        text = path.read_text()
        context = RULE.sub("", text).replace('import "', f'import "{path.resolve().parent}/')
        for found in RULE.finditer(text):
            rule, name = found[0], found[1]
            for line in IF_LINE.finditer(rule) if re.search(given.only, name) else []:
                for first, last in sides(line[1]):
                    dropped = line[1][first:last]
                    broken = rule[: line.start(1) + first] + "true" + rule[line.start(1) + last :]
                    start = time.monotonic()
                    result = prove(given.lanefold, context + broken, name)
                    if result["verdict"] != "wrong":
                        continue
                    times.append(time.monotonic() - start)
                    offers = result.get("offers", [])
                    guards = [re.match(r"add 'if (.*?)'", offer) for offer in offers]
                    kept = any(
                        not guard or keeps_all(given.lanefold, context, rule, name, guard[1])
                        for guard in guards
                    )
                    mended += bool(offers)
                    whole += kept
                    fires = kept or any(
                        fires_on_instances(given.lanefold, context, rule, broken, offer) for offer in offers
                    )
                    firing += fires
                    verdict = "keeps all" if kept else "fires" if fires else "narrower" if offers else "no offer"
                    print(f"{verdict}: {name} without {dropped}", *offers, sep="\n    ", flush=True)
    print(f"{len(times)} needed guards, {mended} mended, {whole} with all of the original's matches")
    print(f"{firing} fire on all of the original's instances")
    print(f"seconds: median {statistics.median(times):.1f}, most {max(times):.1f}")


if __name__ == "__main__":
    main()
