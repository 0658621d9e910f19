find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Threads REQUIRED)

find_path(LANEFOLD_Z3_HEADERS z3.h REQUIRED)
find_library(LANEFOLD_Z3_LIBRARY z3 REQUIRED)

# The static runtime, where there is one, starts faster.
find_program(LANEFOLD_ANTLR NAMES antlr4 antlr REQUIRED)
find_path(LANEFOLD_ANTLR_HEADERS antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(LANEFOLD_ANTLR_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)
