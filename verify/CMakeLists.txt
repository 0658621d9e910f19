# A cached proof is good only for the prover that made it.
file(GLOB prover CONFIGURE_DEPENDS *.cpp *.h smt/* encode/* pair/* ../grammar/ir/*
  ../runtime/include/lanefold/F* ../runtime/include/lanefold/Primitives.def)
add_custom_command(OUTPUT Identity.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=Identity.cpp "-DSOURCES=${prover}"
          -P ${PROJECT_SOURCE_DIR}/cmake/HashSources.cmake
  DEPENDS ${prover}
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp smt/*.cpp encode/*.cpp pair/*.cpp program/*.cpp)
add_library(LanefoldVerify STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/Identity.cpp)
target_include_directories(LanefoldVerify SYSTEM PRIVATE ${LANEFOLD_Z3_HEADERS})
target_link_libraries(LanefoldVerify
  PUBLIC LanefoldGrammar PRIVATE LanefoldRuntime ${LANEFOLD_Z3_LIBRARY} Threads::Threads)

# The search runs rules millions of times, against a time limit.
file(GLOB sources CONFIGURE_DEPENDS generalize/*.cpp exec/Random.cpp)
add_library(LanefoldGeneralize STATIC ${sources})
target_link_libraries(LanefoldGeneralize PUBLIC LanefoldVerify PRIVATE LanefoldRuntime)
list(FILTER sources INCLUDE REGEX "/(Clause|Cover|Enumeration|Formula|GuardSearch|Match|Propose|Random|Trial.*).cpp$")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
