"""Builds the C kernels with clang -O3, with and without a plugin, and compares their results and times.

Run alone, it checks on AArch64 under qemu that the results agree.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from timing import Word

FOLDER = Path(__file__).resolve().parent / "kernels"
SOURCES = [FOLDER / f"{name}.c" for name in ("first", "second", "third", "fourth", "fifth", "sixth")]
TIMED_CPUS = ["x86-64-v2", "x86-64-v3"]


class Kernel(NamedTuple):
    name: str
    result: str
    parameters: list[str]


class Outcome(NamedTuple):
    name: str
    agrees: bool
    time_ratio: float


def output(*command: Word) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def kernels_in(clang: str, source: Path) -> list[Kernel]:
    tree = output(clang, "-fsyntax-only", "-ffreestanding", "-Xclang", "-ast-dump", "-fno-color-diagnostics", source)
    found = re.findall(r"^.-FunctionDecl .* (\w+) '(\w+) \((.*)\)'$", tree, re.M)
    return [Kernel(name, result, parameters.split(", ")) for name, result, parameters in found]


def calls(kernels: list[Kernel]) -> str:
    """The rest of harness.c. Each parameter has a slot of the data."""
    text, table = "", ""
    for name, result, parameters in kernels:
        bases = [re.sub(r"const |\*|restrict", "", parameter).strip() for parameter in parameters]
        arguments = ", ".join(
            "Count" if parameter == "size_t" else f"{'' if '*' in parameter else '*'}({base} *)&Data[{slot}]"
            for slot, (parameter, base) in enumerate(zip(parameters, bases)))
        kept = "" if result == "void" else f"*({result} *)&Data[ResultSlot] = "
        for build in ("before", "after"):
            text += f"{result} {build}_{name}({', '.join(parameters)});\n"
            text += f"static void call_{build}_{name}(void) {{ {kept}{build}_{name}({arguments}); }}\n"
        contents = ", ".join("Noise" if base == "size_t" else f"CONTENT({base})" for base in bases)
        table += f'{{"{name}", {{call_before_{name}, call_after_{name}}}, {{{contents}}}}},\n'
    return f"{text}const struct Kernel Kernels[] = {{\n{table}{{0}}}};\n"


def build(clang: str, source: Path, plugin: Path, program: Path, flags: list[str], linking: list[str]) -> list[Kernel]:
    """Links the kernels whose assembly the plugin changes, and returns them."""
    kernels = kernels_in(clang, source)
    bodies = []
    for name in "before", "after":
        extra = [f"-fpass-plugin={plugin}"] if name == "after" else []
        renamed = [f"-D{kernel.name}={name}_{kernel.name}" for kernel in kernels]
        assembly = output(clang, "-O3", "-falign-functions=64", "-falign-loops=64", "-fno-verbose-asm", *flags, *extra,
                          *renamed, "-S", source, "-o", "-")
        program.with_name(f"{name}.s").write_text(assembly)
        bodies.append(re.split(r"^\.Lfunc_end\d+:", re.sub(rf"\b{name}_|(?<=\.Ltmp)\d+", "", assembly), flags=re.M))
    changed = [kernel for kernel, before, after in zip(kernels, *bodies) if before != after]
    harness = program.with_suffix(".c")
    harness.write_text((FOLDER / "harness.c").read_text() + calls(changed))
    output(clang, "-O1", "-fno-strict-aliasing", *flags, *linking, "-I", FOLDER, harness,
           program.with_name("before.s"), program.with_name("after.s"), "-o", program)
    return changed


def measure(source: Path, plugin: Path, scratch: Path) -> list[Outcome]:
    """A kernel whose assembly is unchanged takes the same time."""
    outcomes = []
    for cpu in TIMED_CPUS:
        build("clang-22", source, plugin, scratch / "kernels", [f"-march={cpu}"], [])
        rows = {name: (same == "1", float(ratio))
                for name, same, ratio in map(str.split, output(scratch / "kernels").splitlines())}
        outcomes += [Outcome(f"{kernel.name} on {cpu}", *rows.get(kernel.name, (True, 1.0)))
                     for kernel in kernels_in("clang-22", source)]
    return outcomes


def check_on_aarch64(clang: str, source: Path, plugin: Path, scratch: Path) -> None:
    program = scratch / "kernels"
    changed = build(clang, source, plugin, program, ["--target=aarch64-linux-gnu", "-ffreestanding"],
                    ["-nostdlib", "-static", "-fuse-ld=lld"])
    status = subprocess.run(["qemu-aarch64", program], check=False).returncode
    if status:
        sys.exit(f"{source.name}: " + (f"{changed[status - 1].name} differs" if status > 0 else f"signal {-status}"))
    print(f"{source.name}: {len(changed)} kernels changed on AArch64, and all agree")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin", type=Path)
    parser.add_argument("--clang", default="clang-22")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for file in SOURCES:
            check_on_aarch64(options.clang, file, options.plugin, Path(folder))
