file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/verify/exec/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Random.cpp$") # LanefoldGeneralize has it.
add_library(LanefoldExecution STATIC ${sources} ../Main.cpp)
target_include_directories(LanefoldExecution SYSTEM PRIVATE ${LANEFOLD_Z3_HEADERS})
target_compile_definitions(LanefoldExecution PRIVATE LANEFOLD_VERSION="${PROJECT_VERSION}")
# But for the interpreter, its time is spent in LLVM and Z3.
target_compile_options(LanefoldExecution PUBLIC -O0)
list(FILTER sources INCLUDE REGEX "/(Definition|Interpreter|Lanes|Reference).cpp$")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(LanefoldExecution PUBLIC LanefoldCommands LanefoldGeneralize LLVM)

add_executable(lanefold-exec Export.cpp Test.cpp)
target_link_libraries(lanefold-exec PRIVATE LanefoldExecution)
set_target_properties(lanefold-exec PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
install(TARGETS lanefold-exec DESTINATION libexec)
