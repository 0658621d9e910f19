cmake_minimum_required(VERSION 3.25)
project(Lanefold VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Proves vector rewrite rules and compiles them into an LLVM pass")

option(LANEFOLD_WERROR "Treat warnings as errors" OFF)
option(LANEFOLD_SANITIZE "Build with ASan and UBSan (needs clang)" OFF)
option(LANEFOLD_INSTALL "Add install and package targets" ${PROJECT_IS_TOP_LEVEL})
option(LANEFOLD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
# Off for those who work on lanefold, since only the linter then finds a missing #include.
string(COMPARE NOTEQUAL ${PROJECT_SOURCE_DIR} ${CMAKE_SOURCE_DIR} is_subproject)
option(LANEFOLD_PRECOMPILE "Precompile LLVM's commonest headers" ${is_subproject})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(LANEFOLD_SANITIZE)
  # Here, so that `lanefold build` also compiles its plugins with them.
  string(APPEND CMAKE_CXX_FLAGS
    " -fsanitize=address,undefined -fno-sanitize-recover=all -gline-tables-only")
endif()

# The build tree has the layout of an installation, so that `lanefold` finds the
# runtime and the shipped rules in the same way in both. `$<0:>` keeps a
# multi-configuration generator from adding a folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin$<0:>)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib$<0:>)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib$<0:>)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/rules ${PROJECT_BINARY_DIR}/share/lanefold SYMBOLIC)

include(cmake/Dependencies.cmake)
include(cmake/AddCombiner.cmake)

# What every target of our own is compiled with. Most builds of LLVM have no RTTI.
add_library(LanefoldOptions INTERFACE)
target_include_directories(LanefoldOptions INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/include ${PROJECT_BINARY_DIR}/include)
target_include_directories(LanefoldOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(LanefoldOptions INTERFACE
  -fno-rtti -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${LANEFOLD_WERROR}>:-Werror>)

if(LANEFOLD_PRECOMPILE)
  target_precompile_headers(LanefoldOptions INTERFACE
    <llvm/ADT/APFloat.h> <llvm/ADT/StringExtras.h> <llvm/IR/Instructions.h> <llvm/IR/Module.h>
    <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h> <deque> <map> <set>)
endif()

add_subdirectory(runtime)
add_subdirectory(grammar)
add_subdirectory(verify)
add_subdirectory(gen)
add_subdirectory(cli)
add_subdirectory(rules)
if(LANEFOLD_INSTALL)
  include(cmake/Install.cmake)
endif()
if(LANEFOLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
