set(parser ${CMAKE_CURRENT_BINARY_DIR}/parser)
add_custom_command(
  OUTPUT ${parser}/RulesLexer.cpp ${parser}/RulesParser.cpp
         ${parser}/RulesLexer.h ${parser}/RulesParser.h
  COMMAND ${LANEFOLD_ANTLR} -Dlanguage=Cpp -no-listener -Werror -package lanefold
          -o ${parser} Rules.g4
  DEPENDS syntax/Rules.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/syntax
  VERBATIM)
set_source_files_properties(${parser}/RulesLexer.cpp ${parser}/RulesParser.cpp
  PROPERTIES COMPILE_OPTIONS -w)

# These libraries name no LLVM library, so that a program can link either the
# static ones, which start faster, or the shared one.
add_library(LanefoldSyntax STATIC
  syntax/Diagnostics.cpp syntax/Parse.cpp syntax/TreeBuilder.cpp
  ${parser}/RulesLexer.cpp ${parser}/RulesParser.cpp)
target_include_directories(LanefoldSyntax SYSTEM PRIVATE ${parser} ${LANEFOLD_ANTLR_HEADERS})
# ANTLR needs RTTI, for its own classes only.
set_property(SOURCE syntax/Parse.cpp syntax/TreeBuilder.cpp ${parser}/RulesLexer.cpp
  ${parser}/RulesParser.cpp APPEND PROPERTY COMPILE_OPTIONS -frtti)
# ANTLR before 4.10 writes u8 literals that it takes to be char.
target_compile_options(LanefoldSyntax PRIVATE -fno-char8_t)
set_target_properties(LanefoldSyntax PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(LanefoldSyntax PUBLIC LanefoldOptions PRIVATE ${LANEFOLD_ANTLR_LIBRARY})

add_executable(lanefold-embed syntax/EmbedPrelude.cpp)
target_link_libraries(lanefold-embed PRIVATE LanefoldSyntax LLVMSupport)
set_target_properties(lanefold-embed PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB operations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/ops/*.rules)
add_custom_command(OUTPUT Prelude.cpp
  COMMAND lanefold-embed Prelude.cpp ${operations}
  DEPENDS lanefold-embed ${operations}
  VERBATIM)

add_executable(lanefold-list-features lower/ListFeatures.cpp)
target_link_libraries(lanefold-list-features PRIVATE LanefoldOptions LLVM)
set_target_properties(lanefold-list-features PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT Features.inc COMMAND lanefold-list-features Features.inc
  DEPENDS lanefold-list-features VERBATIM)
set_source_files_properties(lower/Features.cpp PROPERTIES
  OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/Features.inc
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/(Diagnostics|Parse|TreeBuilder|EmbedPrelude|ListFeatures).cpp$")
add_library(LanefoldGrammar STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/Prelude.cpp)
target_link_libraries(LanefoldGrammar PUBLIC LanefoldSyntax)
