set(shared Command.cpp Compile.cpp Options.cpp Output.cpp Pipeline.cpp)
add_library(LanefoldCommands STATIC ${shared})
target_link_libraries(LanefoldCommands PUBLIC LanefoldVerify LanefoldGen)
set_source_files_properties(Compile.cpp PROPERTIES COMPILE_DEFINITIONS
  "LANEFOLD_COMPILER=\"${CMAKE_CXX_COMPILER}\";LANEFOLD_PLUGIN_FLAGS=\"${CMAKE_CXX_FLAGS}\";LANEFOLD_LLVM_HEADERS=\"${LLVM_INCLUDE_DIR}\"")

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${shared})
add_executable(lanefold ${sources})
set_source_files_properties(Main.cpp PROPERTIES COMPILE_DEFINITIONS
  LANEFOLD_VERSION="${PROJECT_VERSION}")
# Static, since loading the shared LLVM takes longer than most proofs. All of our
# libraries are named, because GNU ld must see them before LLVM's.
target_link_libraries(lanefold PRIVATE
  LanefoldCommands LanefoldGeneralize LanefoldVerify LanefoldGen LanefoldGrammar LanefoldSyntax
  LanefoldRuntime LLVMAnalysis LLVMAsmParser LLVMCore LLVMSupport)
target_link_options(lanefold PRIVATE -Wl,--gc-sections -Wl,--as-needed)
add_executable(Lanefold::lanefold ALIAS lanefold)

# A command that is more than one file has a folder.
if(NOT LANEFOLD_INSTALL AND NOT LANEFOLD_TESTS)
  set(on_request EXCLUDE_FROM_ALL)
endif()
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS folders)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder} ${on_request})
endforeach()
