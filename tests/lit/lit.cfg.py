"""Each .rules, .ll or .test file in this folder is a test, but for those in an Inputs folder."""

import os
import pathlib
import platform
import subprocess
import sys

import lit.formats

config.name = "lanefold"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".rules", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_root, "tests", "lit")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_root, "bin"), config.llvm_tools, os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")

config.environment["CC"] = config.c_compiler
config.environment["CXX"] = config.cxx_compiler



def wrap(folder, tool, script):
    """Puts a script ahead of the tool on the tests' PATH."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / tool).unlink(missing_ok=True)
    (folder / tool).write_text(f"#!/usr/bin/env bash\nset -o pipefail\n{script}\n")
    (folder / tool).chmod(0o755)
    if not config.environment["PATH"].startswith(str(folder)):
        config.environment["PATH"] = f"{folder}{os.pathsep}{config.environment['PATH']}"


def use_other_release(tools, folder):
    """Our own opt prints the IR again, since the releases write some constants differently."""
    for tool in ["llc", "llvm-config", "llvm-stress"]:
        wrap(folder, tool, f'exec "{tools}/{tool}" "$@"')
    wrap(
        folder,
        "opt",
        f'[[ " $* " == *" -S "* && " $* " != *" -o "* ]] || exec "{tools}/opt" "$@"\n'
        f'"{tools}/opt" "$@" | "{config.llvm_tools}/opt" -S',
    )
    version = subprocess.check_output([f"{tools}/llvm-config", "--version"], text=True)
    config.available_features |= {"other-release", "llvm-" + version.split(".")[0]}


def wrap_for_sanitizers():
    """LLVM's tools are not sanitized, so a plugin that is needs the runtime preloaded."""
    runtime = subprocess.check_output(
        [config.cxx_compiler, f"-print-file-name=libclang_rt.asan-{platform.machine()}.so"],
        text=True,
    ).strip()
    for tool in ["opt", "clang", "clang++", "lli"]:
        wrap(
            pathlib.Path(config.test_exec_root, "wrappers"),
            tool,
            f'export LD_PRELOAD="{runtime}" ASAN_OPTIONS="$ASAN_OPTIONS:detect_leaks=0"\n'
            f'exec "{config.llvm_tools}/{tool}" "$@"',
        )


if config.sanitized:
    config.available_features.add("sanitized")
    wrap_for_sanitizers()

plugin = os.path.join(config.build_root, "lib", "Lanefold.so")
runtime = os.path.join(config.build_root, "lib", "libLanefoldRuntime.a")
# `./dev releases` names another LLVM, and the folder of the standalone rules built against it.
if "llvm" in lit_config.params:
    built = pathlib.Path(lit_config.params["built"])
    plugin, runtime = str(built / "lanefold.so"), str(built / "liblanefoldRules.a")
    use_other_release(os.path.join(lit_config.params["llvm"], "bin"), built / "wrappers")

config.substitutions += [
    # `%exits 2 lanefold check f` passes only on that status, and merges stderr into stdout.
    ("%exits", """bash -c '"$@" 2>&1; test $? -eq $0'"""),
    ("%opt", f"opt -load-pass-plugin {plugin}"),
    ("%first", os.path.join(config.build_root, "tests", "integration", "first.so")),
    ("%second", os.path.join(config.build_root, "tests", "integration", "second.so")),
    ("%plugin", plugin),
    ("%runtime", runtime),
    ("%own_tools", config.llvm_tools),
    ("%python", sys.executable),
    ("%root", config.source_root),
    ("%build", config.build_root),
    ("%proofs", config.proof_cache),
]
