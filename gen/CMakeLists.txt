file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(LanefoldGen STATIC ${sources})
target_link_libraries(LanefoldGen PUBLIC LanefoldGrammar)
