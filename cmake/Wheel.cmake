# What an installation by pip adds. Its prefix is the module's folder.

install(PROGRAMS cmake/package/launcher.sh DESTINATION "${SKBUILD_SCRIPTS_DIR}" RENAME demicl)

# A wheel has no links, and would hold a copy for each.
set_target_properties(demicl PROPERTIES VERSION 1)
file(WRITE "${PROJECT_BINARY_DIR}/package/libdemicl.so" "INPUT(libdemicl.so.1)\n")
install(FILES "${PROJECT_BINARY_DIR}/package/libdemicl.so" TYPE LIB)

if(DEMICL_BUNDLED_POCL)
  install(CODE "
    cmake_policy(VERSION 3.22)
    include([[${PROJECT_SOURCE_DIR}/cmake/package/licences.cmake]])
    demicl_install_licences([[${SKBUILD_METADATA_DIR}/licenses/bundled]] [[${DEMICL_BUNDLED_FILES}]]
      [[$<TARGET_FILE:demicl-command>]] [[$<TARGET_FILE:demicl-compiler>]])")
endif()
