# Install rules. Every path in the installed tree is relative, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(variable CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
  if(IS_ABSOLUTE "${${variable}}")
    message(FATAL_ERROR "${variable} is '${${variable}}', but must be relative to the prefix.")
  endif()
endforeach()

# The command looks for lib/demicl beside its own folder, wherever the system keeps libraries.
install(TARGETS demicl-command EXPORT demicl RUNTIME DESTINATION bin)
install(DIRECTORY "${DEMICL_PRIVATE_DIR}/" DESTINATION lib/demicl
        REGEX "/(compiler|clang|llvm-link|llvm-spirv|ld)$"
        PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                    WORLD_EXECUTE
        PATTERN clblast EXCLUDE PATTERN vendors EXCLUDE PATTERN "*.unchecked" EXCLUDE)
set_target_properties(demicl-command PROPERTIES EXPORT_NAME command)

set(namelink "")
if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  # Wheel.cmake has a file in its place.
  set(namelink NAMELINK_SKIP)
endif()
install(TARGETS demicl EXPORT demicl LIBRARY ${namelink}
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY host/include/demicl TYPE INCLUDE)

if(TARGET demicl-clblast)
  if(NOT CMAKE_INSTALL_LIBDIR STREQUAL "lib")
    set_property(TARGET demicl-clblast APPEND
                 PROPERTY INSTALL_RPATH "$ORIGIN/../../../${CMAKE_INSTALL_LIBDIR}")
  endif()
  install(TARGETS demicl-clblast LIBRARY DESTINATION lib/demicl/clblast)
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/demicl")
write_basic_package_version_file(package/demicl-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT demicl NAMESPACE demicl:: FILE demicl-targets.cmake DESTINATION "${package_dir}")
install(FILES cmake/package/demicl-config.cmake cmake/package/demicl-functions.cmake
              "${PROJECT_BINARY_DIR}/package/demicl-config-version.cmake"
        DESTINATION "${package_dir}")

file(RELATIVE_PATH pkgconfig_to_bin "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /bin)
cmake_path(GET pkgconfig_to_bin PARENT_PATH pkgconfig_to_prefix)
configure_file(cmake/package/demicl.pc.in package/demicl.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/demicl.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(FILES docs/demicl.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC PATTERN demicl.1 EXCLUDE)
