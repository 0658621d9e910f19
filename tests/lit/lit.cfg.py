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


# `-Dllvm=PREFIX -Dplugin=FILE` runs the plugin in another release's opt.
if "llvm" in lit_config.params:
    config.llvm_tools = os.path.join(lit_config.params["llvm"], "bin")
    wrappers = pathlib.Path(os.path.dirname(lit_config.params["plugin"]), "wrappers")
    wrappers.mkdir(exist_ok=True)
    for tool in ["opt", "llc"]:
        (wrappers / tool).unlink(missing_ok=True)
        (wrappers / tool).symlink_to(os.path.join(config.llvm_tools, tool))
    config.environment["PATH"] = f"{wrappers}{os.pathsep}{config.environment['PATH']}"
release = subprocess.check_output([os.path.join(config.llvm_tools, "llvm-config"), "--version"], text=True)
config.available_features.add("llvm-" + release.split(".")[0])


def wrap_for_sanitizers():
    """LLVM's tools are not sanitized, so a plugin that is needs the runtime preloaded."""
    runtime = subprocess.check_output(
        [config.cxx_compiler, f"-print-file-name=libclang_rt.asan-{platform.machine()}.so"],
        text=True,
    ).strip()
    folder = pathlib.Path(config.test_exec_root, "wrappers")
    folder.mkdir(parents=True, exist_ok=True)
    for tool in ["opt", "clang", "clang++", "lli"]:
        (folder / tool).write_text(
            "#!/bin/sh\n"
            f'export LD_PRELOAD="{runtime}" ASAN_OPTIONS="$ASAN_OPTIONS:detect_leaks=0"\n'
            f'exec "{config.llvm_tools}/{tool}" "$@"\n'
        )
        (folder / tool).chmod(0o755)
    config.environment["PATH"] = f"{folder}{os.pathsep}{config.environment['PATH']}"


if config.sanitized:
    config.available_features.add("sanitized")
    wrap_for_sanitizers()

plugin = lit_config.params.get("plugin", os.path.join(config.build_root, "lib", "Lanefold.so"))
config.substitutions += [
    # `%exits 2 lanefold check f` passes only on that status, and merges stderr into stdout.
    ("%exits", """bash -c '"$@" 2>&1; test $? -eq $0'"""),
    ("%opt", f"opt -load-pass-plugin {plugin}"),
    ("%first", os.path.join(config.build_root, "tests", "integration", "first.so")),
    ("%second", os.path.join(config.build_root, "tests", "integration", "second.so")),
    ("%plugin", plugin),
    ("%python", sys.executable),
    ("%root", config.source_root),
    ("%build", config.build_root),
    ("%proofs", config.proof_cache),
]
