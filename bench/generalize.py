"""generalize.py LANEFOLD FOLDER PAIR.ll... generalizes each pair, and tries the rule on its twin.

The twin is the function of the pair's name in twins.ll. Rules are kept in FOLDER, and those that
are there already are not made again.
"""

import argparse
import re
import resource
import statistics
import subprocess
from pathlib import Path

TWINS = Path(__file__).with_name("twins.ll")


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def generalize(lanefold: str, pair: Path, rule: Path) -> float:
    """Returns the CPU time."""
    if not rule.exists():
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = run(lanefold, "generalize", pair)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        notes = "".join(f"# {line.split(': ', 1)[-1]}\n" for line in done.stderr.splitlines())
        rule.write_text(f"# {seconds:.2f} s\n{notes}{done.stdout}")
    return float(rule.read_text().split()[1])


def with_target_of(pair: Path, module: str) -> str:
    """The twins are for x86-64, unless their pair is for another target."""
    text = pair.read_text()
    if not re.search(r'(?m)^target triple = "(?!x86)', text):
        return module
    header = r"(?m)^(?:target triple|attributes) .*\n"
    return "".join(re.findall(header, text)) + re.sub(header, "", module)


def fires(plugin: Path, pair: Path, options: str) -> bool:
    name = pair.stem.replace("-", "_")
    twin = re.search(rf"(?ms)^define [^\n]*@{name}\(.*?^\}}\n", TWINS.read_text())
    if not twin:
        return False
    alone = plugin.with_name("twin.ll")
    alone.write_text(
        with_target_of(pair, re.sub(r"(?ms)^define .*^\}\n", twin[0], TWINS.read_text()))
    )
    passes = f"-passes=lanefold<only={name}{options}>"
    remarks = "-pass-remarks=lanefold"
    done = run("opt-22", f"-load-pass-plugin={plugin}", passes, remarks, "-disable-output", alone)
    return done.returncode == 0 and "remark" in done.stderr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lanefold")
    parser.add_argument("folder", type=Path)
    parser.add_argument("pairs", nargs="+", type=Path)
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    rules = {
        pair: given.folder / f"{pair.stem}.rules"
        for pair in given.pairs
        if run(given.lanefold, "import", pair).returncode == 0
    }
    times = [generalize(given.lanefold, pair, rule) for pair, rule in rules.items()]
    plugin = given.folder.resolve() / "all.so"
    built = run(given.lanefold, "build", *rules.values(), "-o", plugin)
    if built.returncode:
        raise SystemExit(built.stderr)
    applies = pays = 0
    for pair in rules:
        without_gate, with_gate = fires(plugin, pair, ";once"), fires(plugin, pair, "")
        applies += without_gate
        pays += with_gate
        print(f"{pair.stem:32}", "pays" if with_gate else "applies" if without_gate else "MISSED")
    print(f"{len(rules)} pairs are rules; {applies} twins match, and {pays} pass the cost gate too")
    print(f"seconds: median {statistics.median(times):.1f}, most {max(times):.1f}")


if __name__ == "__main__":
    main()
