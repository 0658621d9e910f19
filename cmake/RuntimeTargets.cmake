# lanefold_runtime_targets(<namespace> <include folder> <source folder>)
#
# Call it once LLVM has been found. What links <namespace>::Runtime compiles the
# runtime among its own sources, and so with its own flags. What only calls a
# combiner needs <namespace>::Headers.
function(lanefold_runtime_targets namespace headers sources)
  # What an operation means has been checked for these releases alone.
  if(LLVM_VERSION_MAJOR LESS 19 OR LLVM_VERSION_MAJOR GREATER 22)
    message(FATAL_ERROR "lanefold needs LLVM 19 to 22, and found ${LLVM_VERSION_MAJOR} in "
      "${LLVM_DIR}. Choose another with -DLLVM_DIR=<prefix>/lib/cmake/llvm.")
  endif()
  separate_arguments(definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
  add_library(${namespace}::Headers INTERFACE IMPORTED)
  target_include_directories(${namespace}::Headers INTERFACE "${headers}" ${LLVM_INCLUDE_DIRS})
  target_compile_features(${namespace}::Headers INTERFACE cxx_std_17)

  add_library(${namespace}::Runtime INTERFACE IMPORTED)
  target_link_libraries(${namespace}::Runtime INTERFACE ${namespace}::Headers)
  target_sources(${namespace}::Runtime INTERFACE "${sources}/Runtime.cpp")
  target_include_directories(${namespace}::Runtime INTERFACE "${sources}")
  target_compile_options(${namespace}::Runtime INTERFACE ${definitions})
  if(NOT LLVM_ENABLE_RTTI)
    target_compile_options(${namespace}::Runtime INTERFACE $<IF:$<BOOL:${MSVC}>,/GR-,-fno-rtti>)
  endif()
endfunction()

# Keeps a combiner's symbols to itself, or a second plugin in the process would
# run the first one's code. A plugin takes LLVM from the program that loads it.
function(lanefold_isolate target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "MODULE_LIBRARY")
    return()
  endif()
  set_target_properties(${target} PROPERTIES PREFIX "")
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-undefined,dynamic_lookup)
  elseif(UNIX)
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic)
  endif()
endfunction()
