file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.cpp */*.cpp)
file(GLOB headers CONFIGURE_DEPENDS include/lanefold/*.h include/lanefold/*.def)

# The build tree's include/, with the version that these headers hash to.
set(include ${PROJECT_BINARY_DIR}/include)
if(IS_SYMLINK ${include})
  file(REMOVE ${include})
endif()
file(MAKE_DIRECTORY ${include}/lanefold)
set(version ${PROJECT_VERSION})
foreach(header IN LISTS headers)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK ${header} ${include}/lanefold/${name} SYMBOLIC)
  file(SHA256 ${header} hash)
  string(SHA256 version ${version}${hash})
endforeach()
string(SUBSTRING ${version} 0 8 version)
configure_file(include/lanefold/Version.h.in ${include}/lanefold/Version.h @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

# The build tree's copy of what users compile with their own LLVM and flags.
set(shared ${PROJECT_BINARY_DIR}/share/lanefold-runtime)
list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
list(JOIN includes "" includes)
file(CONFIGURE OUTPUT ${shared}/Runtime.cpp CONTENT
  "// All of lanefold's runtime. This folder must be on the include path.\n\n${includes}")
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${shared}/runtime SYMBOLIC)
foreach(module RuntimeTargets Standalone)
  configure_file(../cmake/${module}.cmake ${shared}/cmake/${module}.cmake COPYONLY)
endforeach()

# The same two targets as in the installed package.
add_library(LanefoldHeaders INTERFACE)
add_library(Lanefold::Headers ALIAS LanefoldHeaders)
target_include_directories(LanefoldHeaders INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include ${include})
target_include_directories(LanefoldHeaders SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_features(LanefoldHeaders INTERFACE cxx_std_17)

add_library(LanefoldRuntimeObjects INTERFACE)
add_library(Lanefold::Runtime ALIAS LanefoldRuntimeObjects)
target_link_libraries(LanefoldRuntimeObjects INTERFACE LanefoldHeaders)
target_sources(LanefoldRuntimeObjects INTERFACE $<TARGET_OBJECTS:LanefoldRuntime>)
add_dependencies(LanefoldRuntimeObjects LanefoldRuntime)

# It names no LLVM library: a plugin takes LLVM from the program that loads it.
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
add_library(LanefoldRuntime STATIC ${sources})
target_link_libraries(LanefoldRuntime PUBLIC LanefoldHeaders PRIVATE LanefoldOptions)
target_compile_options(LanefoldRuntime PRIVATE -fno-exceptions $<$<PLATFORM_ID:Linux>:-fno-plt>)
lanefold_isolate(LanefoldRuntime)

# One unit, so that the engine's small steps are inlined into each other.
set_target_properties(LanefoldRuntime PROPERTIES CXX_STANDARD 17
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(ir/Instructions.cpp Pass.cpp Plugin.cpp Primitives.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
