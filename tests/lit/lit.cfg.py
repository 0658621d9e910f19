"""Each .rules, .ll or .test file in this folder is a test, but for those in an Inputs folder."""

import os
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

plugin = os.path.join(config.build_root, "lib", "Lanefold.so")
config.substitutions += [
    # `%exits 2 lanefold check f` passes only on that status, and merges stderr into stdout.
    ("%exits", """bash -c '"$@" 2>&1; test $? -eq $0'"""),
    ("%opt", f"opt -load-pass-plugin {plugin}"),
    ("%plugin", plugin),
    ("%python", sys.executable),
    ("%root", config.source_root),
    ("%build", config.build_root),
    ("%proofs", config.proof_cache),
]
