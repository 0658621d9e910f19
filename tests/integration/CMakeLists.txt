# What tests/lit/integration runs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_compile_options(-O0)

lanefold_add_combiner(first PLUGIN RULES first.rules)
lanefold_add_combiner(second PLUGIN RULES second.rules)

# The example's find_package(Lanefold) is to find this build.
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/lanefold-config.cmake)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/embedded embedded)
target_link_libraries(toyc PRIVATE LanefoldOptions)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/jit jit)
target_link_libraries(swizzle-jit PRIVATE LanefoldOptions)

add_executable(lanefold-api Api.cpp ../unit/Main.cpp)
target_link_libraries(lanefold-api
  PRIVATE ToyRules LanefoldOptions doctest::doctest LLVM Threads::Threads)
add_test(NAME api COMMAND lanefold-api)

# These build other projects, which would lack the sanitizers.
if(LANEFOLD_INSTALL AND NOT LANEFOLD_SANITIZE)
  foreach(way install tarball deb standalone git)
    add_test(NAME examples-from-${way}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-examples ${way}
              ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${LANEFOLD_PROOF_CACHE})
    set_tests_properties(examples-from-${way} PROPERTIES LABELS package
      ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}"
      ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${LLVM_TOOLS_BINARY_DIR})
  endforeach()
endif()
