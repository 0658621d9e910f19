"""Times the code that the pass makes, every command and every host of the pass, on fresh seeds.

It prints ratios from one run, since the machine may be noisy. It is not a test.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import editor
import kernels
import workloads
from timing import Word, best, in_opt, run, traced_seconds

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = ROOT / "rules" / "all.rules"
INSTCOMBINE = "instcombine<no-verify-fixpoint>"
SMALL_RULES = """
rule same_operand { shuffle(a, a, m) => shuffle(a, poison, [k >= len(a) ? k - len(a) : k for k in m]) }
rule overwritten { insert(insert(v, _, k), x, k) => insert(v, x, k) }
rule in_place { shuffle(a, _, m) if len(m) == len(a) and all(m[i] == i for i in lanes(m)) => a }
"""
SMALL_PAIR = """
define i8 @src(<4 x i8> %a) {
  %r = shufflevector <4 x i8> %a, <4 x i8> poison, <2 x i32> <i32 3, i32 1>
  %x = extractelement <2 x i8> %r, i32 1
  ret i8 %x
}
define i8 @tgt(<4 x i8> %a) {
  %x = extractelement <4 x i8> %a, i32 1
  ret i8 %x
}
"""


def show(what: str, figure: str) -> None:
    print(f"  {what:<58}{figure}", flush=True)


class Bench:
    def __init__(self, build: Path, scratch: Path, rng: random.Random, sources: list[str]) -> None:
        self.build, self.scratch, self.rng, self.sources = build, scratch, rng, sources
        self.tool = build / "bin" / "lanefold"
        self.plugin = build / "lib" / "Lanefold.so"
        self.cached: list[Word] = ["--cache", scratch / "proofs"]

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def bitcode(self, name: str, text: str) -> Path:
        path = self.scratch / f"{name}.bc"
        run("llvm-as-22", self.write(f"{name}.ll", text), "-o", path)
        return path

    def kernels(self) -> None:
        """Plain C with the plugin, beside clang-22 -O3 alone"""
        for source in kernels.SOURCES:
            outcomes = sorted(kernels.measure(source, self.plugin, self.scratch), key=lambda found: found.time_ratio)
            ratios = [found.time_ratio for found in outcomes]
            show(f"{source.name}: speedup, the geometric mean of {len(ratios)}", f"{1 / statistics.geometric_mean(ratios):.3f}x")
            show("faster and slower by 10%", f"{sum(r < 1 / 1.1 for r in ratios)} and {sum(r > 1.1 for r in ratios)}")
            for what, found in ("best", outcomes[0]), ("worst", outcomes[-1]):
                show(f"{what}: {found.name}", f"{1 / found.time_ratio:.2f}x")
            show("different results", ", ".join(found.name for found in outcomes if not found.agrees) or "none")

    def commands(self) -> None:
        """Whole processes, beside `opt-22 --version`"""
        rules, pair = self.write("small.rules", SMALL_RULES), self.write("pair.ll", SMALL_PAIR)
        output = self.scratch / "out"
        start_up = best("opt-22", "--version", runs=20).seconds
        show("opt-22 --version", f"{start_up * 1000:.1f} ms")
        timed: list[tuple[str, int, list[Word]]] = [
            ("check, 3 rules", 20, ["check", rules]),
            ("prove, 3 rules", 20, ["prove", "--no-cache", rules]),
            ("prove, a pair", 20, ["prove", "--no-cache", pair]),
            ("import, a pair", 20, ["import", pair]),
            ("gen, 3 rules", 10, ["gen", "--no-cache", rules, "-o", output]),
            ("build, 3 rules", 2, ["build", "--no-cache", rules, "-o", output]),
            ("test, 3 rules", 1, ["test", "--no-cache", rules]),
            ("explain, 3 rules", 1, ["explain", "--no-cache", rules, "--on", pair]),
            ("check, the library", 5, ["check", LIBRARY]),
            ("fmt --check, the library", 5, ["fmt", "--check", *LIBRARY.parent.rglob("*.rules")]),
        ]
        for what, runs, arguments in timed:
            seconds = best(self.tool, *arguments, runs=runs).seconds
            show(what, f"{seconds * 1000:.1f} ms, {seconds / start_up:.2f}x")

    def library(self) -> None:
        """Proving the shipped rules, beside compiling them"""
        cold = run(self.tool, "prove", *self.cached, LIBRARY).seconds
        run(self.tool, "gen", *self.cached, LIBRARY, "-o", self.scratch / "all.cpp")
        generating = best(self.tool, "gen", *self.cached, LIBRARY, "-o", self.scratch / "all.cpp").seconds
        compiling = run(self.tool, "build", *self.cached, LIBRARY, "-o", self.scratch / "all.so").seconds - generating
        show("prove, cold", f"{cold:.2f} s, {cold / compiling:.2f}x of compiling")
        show("gen, with the proofs cached", f"{generating:.2f} s")
        show("compiling what gen wrote", f"{compiling:.2f} s")
        proved = subprocess.run([self.tool, "prove", "--no-cache", "--json", LIBRARY], capture_output=True, check=True)
        results = json.loads(proved.stdout)["results"]
        for slow in sorted(results, key=lambda result: -float(result["milliseconds"]))[:5]:
            show(f"slowest: {slow['name']}, {slow['proofs']} proofs", f"{slow['milliseconds']:.0f} ms")

    def opt(self) -> None:
        """The pass in opt, beside InstCombine"""
        for functions in (20, 2000):
            module = self.bitcode("work", workloads.lane_work(self.rng, functions, 24))
            ours, peer = (in_opt(module, passes, self.plugin) for passes in ("lanefold", INSTCOMBINE))
            show(f"{functions} functions of lane work", f"{peer.seconds / ours.seconds:.2f}x as fast, "
                 f"{ours.megabytes / peer.megabytes:.2f}x the peak memory")

    def scaling(self) -> None:
        """Ten times the input"""
        kinds: list[tuple[str, Callable[[random.Random, int, int], str], int, int]] = [
            ("steps in a function", workloads.lane_work, 14, 1000),
            ("lanes in 10 insert chains", workloads.insert_chains, 10, 102),
            ("lanes in 100 insert chains", workloads.insert_chains, 100, 102),
            ("users of one value", workloads.many_users, 14, 1000),
        ]
        for what, make, functions, size in kinds:
            modules = [self.bitcode(f"scale{n}", make(self.rng, functions, n)) for n in (size, 10 * size)]
            small, large = (in_opt(module, "lanefold", self.plugin, 3) for module in modules)
            peer = in_opt(modules[1], INSTCOMBINE, self.plugin, 1)
            show(f"{size} to {10 * size} {what}", f"{large.seconds / small.seconds:.1f}x the time, "
                 f"{large.megabytes / small.megabytes:.1f}x the memory, {large.megabytes / peer.megabytes:.2f}x InstCombine's")

    def rules(self) -> None:
        """Ten times the rules"""
        shipped = sum(path.read_text().count("=>") for path in LIBRARY.parent.glob("*.rules"))
        extra = self.write("extra.rules", workloads.extra_rules(self.rng, 9 * shipped))
        larger = self.scratch / "larger.so"
        run(self.tool, "build", *self.cached, LIBRARY, extra, "-o", larger)
        module = self.bitcode("work", workloads.lane_work(self.rng, 2000, 24))
        before, after = (in_opt(module, "lanefold", plugin).seconds for plugin in (self.plugin, larger))
        show(f"{shipped} to {10 * shipped} rules", f"{after / before:.2f}x the time")

    def clang(self) -> None:
        """The pass's share of clang-22 -O3"""
        image = self.write("image.c", "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n")
        hashes = self.write("hash.c", "#define XXH_STATIC_LINKING_ONLY\n#define XXH_IMPLEMENTATION\n#include <xxhash.h>\n")
        for source in self.sources or [str(image), str(hashes)]:
            path, *flags = source.split()
            trace = self.scratch / "clang.json"
            run("clang-22", "-O3", "-w", "-march=x86-64-v3", f"-fpass-plugin={self.plugin}", f"-ftime-trace={trace}",
                "-ftime-trace-granularity=1000000000", "-c", path, *flags, "-o", self.scratch / "unit.o")
            share = traced_seconds(trace, "Total lanefold::CombinerPass") / traced_seconds(trace, "Total ExecuteCompiler")
            show(Path(path).name, f"{100 * share:.2f}%")

    def host(self) -> None:
        """Another project's CMake build, and its calls of the C++ API"""
        prefix, source, tree = (self.scratch / name for name in ("prefix", "host", "host-build"))
        run("cmake", "--install", self.build, "--prefix", prefix)
        shutil.copytree(ROOT / "bench" / "host", source)
        run("cmake", "-GNinja", "-S", source, "-B", tree, f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_BUILD_TYPE=Release",
            "-DCMAKE_CXX_COMPILER=clang++-22", f"-DLANEFOLD_PROOF_CACHE={self.cached[1]}")
        show("first build", f"{run('cmake', '--build', tree).seconds:.2f} s")
        show("build with nothing changed", f"{run('cmake', '--build', tree).seconds:.2f} s")
        with (source / "host.rules").open("a") as rules:
            rules.write(SMALL_RULES)
        show("build after adding 3 rules", f"{run('cmake', '--build', tree).seconds:.2f} s")
        module = self.bitcode("work", workloads.lane_work(self.rng, 2000, 24))
        for call in ("run", "combine"):
            nanoseconds = subprocess.run([tree / "host", call, module], capture_output=True, text=True, check=True).stdout
            show(f"Combiner::{call}", f"{nanoseconds.strip()} ns for each instruction")

    def editor(self) -> None:
        """The language server"""
        for what, figure in editor.measure(self.build).items():
            show(what, f"{figure:.3f}")


PARTS = ["kernels", "commands", "library", "opt", "scaling", "rules", "clang", "host", "editor"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--only", action="append", choices=PARTS, help="run just this part")
    parser.add_argument("--seed", type=int, default=random.randrange(1 << 31))
    parser.add_argument("--source", action="append", default=[], metavar="'FILE FLAG...'", help="a unit for clang")
    options = parser.parse_args()
    print(f"seed {options.seed}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build.resolve(), Path(scratch), random.Random(options.seed), options.source)
        for name in options.only or PARTS:
            part = getattr(bench, name)
            print(part.__doc__)
            part()


if __name__ == "__main__":
    main()
