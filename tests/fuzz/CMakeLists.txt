if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

# The front end again, instrumented. ANTLR's output and the prelude are not, and
# come from LanefoldGrammar.
set(grammar ${PROJECT_SOURCE_DIR}/grammar)
file(GLOB sources CONFIGURE_DEPENDS ${grammar}/*/*.cpp)
list(FILTER sources INCLUDE REGEX
  "/(Lower[A-Za-z]*|[A-Za-z]*Lowering|[A-Za-z]*Checks|Bindings|IR|Names|Program|Types)\\.cpp$")
add_library(LanefoldFuzzed OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(LanefoldFuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(LanefoldFuzzed PUBLIC LanefoldGrammar)
set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(LanefoldFuzzed PUBLIC ${sanitize} -fno-sanitize-coverage=trace-cmp -O1 -UNDEBUG)
target_link_options(LanefoldFuzzed PUBLIC ${sanitize})

# Only a build that has the sanitizers' libraries anyway runs it as a test.
if(NOT LANEFOLD_SANITIZE)
  set(on_request EXCLUDE_FROM_ALL)
endif()
add_executable(lanefold-fuzz-front-end ${on_request} FrontEnd.cpp Mutator.cpp)
target_link_libraries(lanefold-fuzz-front-end PRIVATE LanefoldFuzzed LLVMCore LLVMSupport)
