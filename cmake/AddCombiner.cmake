set(LANEFOLD_PROOF_CACHE ${CMAKE_BINARY_DIR}/lanefold-proofs CACHE PATH "Where proofs are kept")

# lanefold_add_combiner(<target> PLUGIN NAME <pass> RULES <file>...)
function(lanefold_add_combiner target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PLUGIN" "NAME" "RULES")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  add_custom_command(OUTPUT ${source}
    COMMAND lanefold gen ${arg_RULES} --name ${arg_NAME} -o ${source} --depfile ${source}.d
            --cache ${LANEFOLD_PROOF_CACHE}
    DEPENDS lanefold ${arg_RULES}
    DEPFILE ${source}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Proving the rules of ${target}"
    VERBATIM)
  add_library(${target} MODULE ${source})
  target_link_libraries(${target} PRIVATE LanefoldRuntime)
  target_link_options(${target} PRIVATE -Wl,-Bsymbolic)
  set_target_properties(${target} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
endfunction()
