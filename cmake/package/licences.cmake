include("${CMAKE_CURRENT_LIST_DIR}/debian-owner.cmake")

# demicl_install_licences(FOLDER FILE...) is run by the installation of a bundle. It copies the
# licence of each Debian package that gives one of the files, or a library that auditwheel will add
# for them, and lists the packages' sources.
function(demicl_install_licences folder)
  set(programs "")
  foreach(file IN LISTS ARGN)
    if(NOT IS_DIRECTORY "${file}")
      list(APPEND programs "${file}")
    endif()
  endforeach()
  # Every manylinux system has those that are left out.
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
       CONFLICTING_DEPENDENCIES_PREFIX twice
       PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|z|gcc_s|stdc[+][+]))[.]so")
  foreach(name IN LISTS twice_FILENAMES)
    list(APPEND libraries ${twice_${name}})
  endforeach()

  # The bundled pocl is built from this one.
  set(packages pocl-source)
  foreach(file IN LISTS ARGN libraries)
    demicl_debian_owner(owner "${file}")
    if(NOT owner AND NOT file MATCHES "/(libpocl|libdemicl|compiler$|demicl$)[^/]*$")
      message(FATAL_ERROR "No Debian package owns ${file}, so its licence is unknown.")
    endif()
    list(APPEND packages ${owner})
  endforeach()
  list(REMOVE_DUPLICATES packages)

  file(MAKE_DIRECTORY "${folder}")
  foreach(package IN LISTS packages)
    file(COPY_FILE /usr/share/doc/${package}/copyright "${folder}/${package}")
  endforeach()
  # Debian's files refer to these for the full texts.
  file(COPY /usr/share/common-licenses DESTINATION "${folder}")
  execute_process(COMMAND dpkg-query --show
                  "--showformat=\${Package}: apt-get source \${source:Package}=\${source:Version}\n"
                  ${packages} OUTPUT_FILE "${folder}/sources.txt" COMMAND_ERROR_IS_FATAL ANY)
endfunction()
