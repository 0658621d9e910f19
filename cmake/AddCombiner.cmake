# lanefold_add_combiner(<target> [PLUGIN] [NAME <pass>] RULES <file>... [IMPORT_DIRS <folder>...])
#
# With PLUGIN, <target> is the pass plugin <target>.so. Without it, <target> is a
# static library whose header <target>.h declares lanefold::<pass>Rules().

# The function keeps these, whatever version its caller asks for.
cmake_policy(VERSION 3.25)

include(${CMAKE_CURRENT_LIST_DIR}/RuntimeTargets.cmake)

set(LANEFOLD_PROOF_CACHE ${CMAKE_BINARY_DIR}/lanefold-proofs CACHE PATH "Where proofs are kept")

function(lanefold_add_combiner target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PLUGIN" "NAME" "RULES;IMPORT_DIRS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "lanefold_add_combiner: unknown argument '${arg_UNPARSED_ARGUMENTS}'")
  elseif(DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "lanefold_add_combiner: ${arg_KEYWORDS_MISSING_VALUES} needs a value")
  elseif(NOT DEFINED arg_RULES)
    message(FATAL_ERROR "lanefold_add_combiner: name the rule files after RULES")
  endif()
  if(NOT DEFINED arg_NAME)
    set(arg_NAME ${target})
  endif()

  # A folder of its own, since it goes on the include path of the host.
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.lanefold)
  file(MAKE_DIRECTORY ${folder})
  set(list ${folder}/${target}.txt)
  set(parts lines operations own shipped)
  set(header "")
  list(TRANSFORM arg_IMPORT_DIRS PREPEND -I OUTPUT_VARIABLE options)
  if(arg_PLUGIN)
    list(APPEND parts plugin)
  else()
    set(header ${folder}/${target}.h)
    list(APPEND options --header ${header})
  endif()
  list(TRANSFORM parts PREPEND ${folder}/${target}-)
  list(TRANSFORM parts APPEND .cpp)
  # For Make, CMake adds to this record of the depfile and never takes away, so an
  # import that was deleted would regenerate the combiner in every later build.
  set(old_imports ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal)
  # A byproduct that has not changed is not touched, and so not compiled again.
  add_custom_command(OUTPUT ${list}
    BYPRODUCTS ${header} ${parts}
    COMMAND Lanefold::lanefold gen --name ${arg_NAME} --parts -o ${list} --depfile ${list}.d
            --cache ${LANEFOLD_PROOF_CACHE} ${options} -- ${arg_RULES}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${old_imports}
    DEPENDS Lanefold::lanefold ${arg_RULES}
    DEPFILE ${list}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Proving the rules of ${target}"
    VERBATIM)

  if(arg_PLUGIN)
    add_library(${target} MODULE ${list} ${parts})
  else()
    add_library(${target} STATIC ${list} ${parts})
    target_link_libraries(${target} PUBLIC Lanefold::Headers)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
  endif()
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:Lanefold::Runtime>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  lanefold_isolate(${target})
endfunction()
