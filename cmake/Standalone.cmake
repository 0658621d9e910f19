# The build of a folder that `lanefold gen --standalone` wrote.

include(${CMAKE_CURRENT_LIST_DIR}/RuntimeTargets.cmake)

function(lanefold_add_standalone pass library)
  string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
  option(LANEFOLD_PLUGIN "Build the pass plugin" ${top_level})
  if(top_level AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  # The project around this one may have found LLVM, or may be LLVM.
  if(NOT TARGET LLVMCore)
    find_package(LLVM REQUIRED CONFIG)
  endif()
  lanefold_runtime_targets(${library} "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}")

  add_library(${library} STATIC
    generated/lines.cpp generated/operations.cpp generated/own.cpp generated/shipped.cpp)
  target_link_libraries(${library}
    PUBLIC $<BUILD_INTERFACE:${library}::Headers> PRIVATE $<BUILD_INTERFACE:${library}::Runtime>)
  lanefold_isolate(${library})

  if(LANEFOLD_PLUGIN)
    add_library(${library}Plugin MODULE generated/plugin.cpp)
    target_link_libraries(${library}Plugin PRIVATE ${library})
    target_compile_options(${library}Plugin PRIVATE
      $<TARGET_PROPERTY:${library}::Runtime,INTERFACE_COMPILE_OPTIONS>)
    set_target_properties(${library}Plugin PROPERTIES OUTPUT_NAME ${pass})
    lanefold_isolate(${library}Plugin)
  endif()
endfunction()
