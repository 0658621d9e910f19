file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(LanefoldServer OBJECT ${sources})
target_link_libraries(LanefoldServer PUBLIC LanefoldCommands LanefoldGeneralize LLVMSupportLSP)
target_link_libraries(lanefold PRIVATE LanefoldServer)
