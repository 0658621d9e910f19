lanefold_add_combiner(Lanefold PLUGIN NAME lanefold RULES all.rules)
add_library(Lanefold::Plugin ALIAS Lanefold)
set_target_properties(Lanefold PROPERTIES EXPORT_NAME Plugin)
# A project that includes this one pays for these proofs only if it asks for them.
if(NOT LANEFOLD_INSTALL)
  set_target_properties(Lanefold PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
