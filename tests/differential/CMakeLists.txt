# The tests that run it are in lit/differential.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lanefold-differential ${sources})
target_link_libraries(lanefold-differential PRIVATE LanefoldExecution)
