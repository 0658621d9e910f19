add_library(LanefoldExplain OBJECT Explain.cpp RemarkLog.cpp)
target_compile_definitions(LanefoldExplain PRIVATE LANEFOLD_OPT="${LLVM_TOOLS_BINARY_DIR}/opt")
target_link_libraries(LanefoldExplain PUBLIC LanefoldCommands LLVMRemarks)
target_link_libraries(lanefold PRIVATE LanefoldExplain)
