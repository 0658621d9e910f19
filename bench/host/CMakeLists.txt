cmake_minimum_required(VERSION 3.25)
project(Host LANGUAGES C CXX)

find_package(Lanefold REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG)

lanefold_add_combiner(HostRules NAME host RULES host.rules)
add_executable(host Main.cpp)
target_link_libraries(host PRIVATE HostRules LLVM)
