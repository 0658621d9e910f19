file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(lanefold-exec PRIVATE ${sources})
