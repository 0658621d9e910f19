# The folders are fixed, since `lanefold` finds the others from its own.
install(TARGETS lanefold Lanefold EXPORT LanefoldTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
# The library is for `lanefold build`. Users' builds compile the sources.
install(TARGETS LanefoldRuntime DESTINATION lib)
install(DIRECTORY runtime/include/ DESTINATION include PATTERN *.in EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/include/lanefold/Version.h DESTINATION include/lanefold)
set(sources share/lanefold-runtime)
install(DIRECTORY runtime DESTINATION ${sources}
  PATTERN include EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/${sources}/Runtime.cpp DESTINATION ${sources})
install(FILES cmake/RuntimeTargets.cmake cmake/Standalone.cmake DESTINATION ${sources}/cmake)
install(DIRECTORY rules/ DESTINATION share/lanefold FILES_MATCHING PATTERN *.rules)
install(DIRECTORY docs examples DESTINATION share/doc/lanefold)

include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/CMakeFiles/LanefoldConfig)
configure_file(cmake/LanefoldConfig.cmake.in ${package}.cmake @ONLY)
write_basic_package_version_file(${package}Version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${package}.cmake ${package}Version.cmake cmake/AddCombiner.cmake
  cmake/RuntimeTargets.cmake DESTINATION lib/cmake/Lanefold)
install(EXPORT LanefoldTargets NAMESPACE Lanefold:: DESTINATION lib/cmake/Lanefold)

# CPack's settings belong to the whole build.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_NAME lanefold)
  set(CPACK_PACKAGE_CONTACT "The lanefold project")
  set(CPACK_PACKAGE_DESCRIPTION
    "The lanefold tool, its runtime, the shipped rules, their plugin and a CMake package.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # `lanefold build` and the CMake package compile against LLVM.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang-${LLVM_VERSION_MAJOR}, llvm-${LLVM_VERSION_MAJOR}-dev, libzstd-dev, zlib1g-dev")
  include(CPack)
endif()
