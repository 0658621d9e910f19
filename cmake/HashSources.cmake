# cmake -DOUTPUT=<file> -DSOURCES=<files> -P HashSources.cmake
set(hashes "")
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 identity "${hashes}")
file(WRITE ${OUTPUT}
  "namespace lanefold {\nextern const char *const ProverIdentity = \"${identity}\";\n}\n")
