cmake_minimum_required(VERSION 3.25)
project(SwizzleJit LANGUAGES C CXX)

# Any LLVM from 19 to 22: choose it with -DLLVM_DIR.
find_package(Lanefold REQUIRED)
find_package(LLVM REQUIRED CONFIG)

lanefold_add_combiner(SwizzleRules NAME swizzle RULES swizzle.rules)

add_executable(swizzle-jit Main.cpp)
target_link_libraries(swizzle-jit PRIVATE SwizzleRules LLVM)
