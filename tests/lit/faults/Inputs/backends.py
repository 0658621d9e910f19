"""Compiles what the plugin makes of lanes.c for each vector target and mode, and runs the Arm ones."""

import subprocess
import sys
from pathlib import Path

SME = "aarch64-linux-gnu -march=armv9-a+sme"
# VE is left out: its backend aborts on a plain shuffle, with or without the plugin.
COMPILED = [
    "x86_64-linux-gnu",
    "x86_64-linux-gnu -march=x86-64-v2",
    "x86_64-linux-gnu -march=x86-64-v3",
    "x86_64-linux-gnu -march=x86-64-v4",
    "x86_64-linux-gnu -march=x86-64-v4 -mprefer-vector-width=512",
    "x86_64-linux-gnu -march=x86-64-v3 -ffp-model=strict",
    "x86_64-linux-gnu -march=x86-64-v3 -Xclang -msoft-float",
    "x86_64-pc-windows-msvc -mavx",
    "i686-linux-gnu -mssse3",
    "aarch64_be-linux-gnu",
    "arm64-apple-macos",
    "armebv7a-linux-gnueabihf -mfpu=neon",
    "armv7a-linux-gnueabi -mfloat-abi=soft",
    "thumbv8.1m.main-none-eabihf -march=armv8.1-m.main+mve.fp",
    "riscv64-linux-gnu -march=rv64gcv",
    "riscv32-linux-gnu -march=rv32gc_zve32x",
    "wasm32 -msimd128",
    "powerpc64le-linux-gnu -mcpu=pwr9",
    "powerpc64-linux-gnu -mcpu=970",
    "s390x-linux-gnu -march=z14",
    "loongarch64-linux-gnu -mlasx",
    "mips64el-linux-gnu -march=mips64r6 -mmsa",
    "hexagon -mv68 -mhvx",
    "amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib",
    "nvptx64-nvidia-cuda -march=sm_80",
]
RUN = {
    "armv7a-linux-gnueabihf -mfpu=neon": "qemu-arm",
    "aarch64-linux-gnu": "qemu-aarch64",
    "aarch64-linux-gnu -march=armv8-a+sve -msve-vector-bits=256": "qemu-aarch64 -cpu max,sve256=on,sve-default-vector-length=32",
    f"{SME} -DMODE=__arm_streaming": "qemu-aarch64 -cpu max,sme_fa64=off",
    f"{SME} -DMODE=__arm_streaming_compatible": "qemu-aarch64 -cpu max,sme_fa64=off",
}


def output(*command: str, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def main(plugin: str, program: str) -> None:
    source = str(Path(__file__).with_name("lanes.c"))
    for target in [*COMPILED, *RUN]:
        print(target, flush=True)
        flags = [*f"--target={target}".split(), *(["-DRUN"] if target in RUN else [])]
        # No combiner has seen it, so the plugin has the most to do.
        raw = output("clang", *flags, "-O1", "-ffreestanding", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c", source, "-o", "-")
        before = output("opt", "-passes=sroa,early-cse,simplifycfg", given=raw)
        after = output("opt", "-load-pass-plugin", plugin, "-passes=lanefold", given=before)
        assert len(after) < len(before), "the plugin found nothing"
        if target not in RUN:
            output("llc", given=after)
            continue
        results = []
        for module in (before, after):
            output("llc", "-filetype=obj", "-o", f"{program}.o", given=module)
            output("ld.lld", f"{program}.o", "-o", program)
            results.append(output(*RUN[target].split(), program))
        assert results[0] and results[0] == results[1], "the results differ"


main(*sys.argv[1:])
