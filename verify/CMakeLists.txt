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
