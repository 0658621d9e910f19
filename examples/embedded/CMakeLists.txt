cmake_minimum_required(VERSION 3.25)
project(ToyCompiler LANGUAGES C CXX)

find_package(Lanefold REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG)

lanefold_add_combiner(ToyRules NAME toy RULES toy.rules)

add_executable(toyc Main.cpp)
target_link_libraries(toyc PRIVATE ToyRules LLVM)
