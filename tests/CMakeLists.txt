find_package(doctest REQUIRED CONFIG)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(LANEFOLD_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(lanefold-unit ${sources} ../verify/exec/Random.cpp
  ../verify/exec/CrashRecovery.cpp)
target_link_libraries(lanefold-unit PRIVATE LanefoldVerify LanefoldGen LanefoldRuntime doctest::doctest LLVM)
target_compile_definitions(lanefold-unit PRIVATE LANEFOLD_SHIPPED_RULES="${PROJECT_SOURCE_DIR}/rules")
target_compile_options(lanefold-unit PRIVATE -O0)
set_target_properties(lanefold-unit PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME unit COMMAND lanefold-unit)

configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
add_test(NAME lit
  COMMAND ${LANEFOLD_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}/lit)

# A kind of test that needs a program of its own has a folder.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS folders)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
