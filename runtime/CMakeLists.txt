# It names no LLVM library: a plugin takes LLVM from the program that loads it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
add_library(LanefoldRuntime STATIC ${sources})
add_library(Lanefold::Runtime ALIAS LanefoldRuntime)
target_link_libraries(LanefoldRuntime PRIVATE $<BUILD_INTERFACE:LanefoldOptions>)
target_include_directories(LanefoldRuntime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(LanefoldRuntime SYSTEM PUBLIC "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>")
target_compile_features(LanefoldRuntime PUBLIC cxx_std_17)
target_compile_options(LanefoldRuntime PRIVATE -fno-exceptions -fno-plt)
# Hidden, or a second plugin in the process would run the first one's code.
set_target_properties(LanefoldRuntime PROPERTIES EXPORT_NAME Runtime
  CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# One unit, so that the engine's small steps are inlined into each other.
set_target_properties(LanefoldRuntime PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(ir/Instructions.cpp Pass.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
