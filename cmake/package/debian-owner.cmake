# demicl_debian_owner(VARIABLE FILE) names the package that owns a file, or nothing.
function(demicl_debian_owner variable file)
  file(REAL_PATH "${file}" resolved)
  # dpkg may know a library by its path from before /lib became a link.
  string(REGEX REPLACE "^/usr/lib/" /lib/ unmerged "${resolved}")
  # A link such as libOpenCL.so has an owner of its own, which comes first.
  execute_process(COMMAND dpkg-query --search "${file}" "${resolved}" "${unmerged}"
                  OUTPUT_VARIABLE owners ERROR_QUIET)
  string(REGEX MATCH "^([a-z0-9+.-]+)[:,]" _ "${owners}")
  set(${variable} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()
