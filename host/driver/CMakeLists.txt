find_package(Threads REQUIRED)
add_library(demicl-driver MODULE
  binary.c build.c contexts.c create.c device.c executables.c fill.c icd.c kernels.c
  program.c program_info.c registry.c reply.c sources.c spirv.c sub_groups.c twins.c
  ../pocl/placement.c)
target_link_libraries(demicl-driver PRIVATE demicl-build Threads::Threads m)
if("command-properties" IN_LIST POCL_FACTS)
  target_compile_definitions(demicl-driver PRIVATE POCL_HAS_COMMAND_PROPERTIES)
endif()
# pocl's table points into the driver, so a loader must not unload it.
target_link_options(demicl-driver PRIVATE LINKER:-z,nodelete)
set_target_properties(demicl-driver PROPERTIES
  OUTPUT_NAME demicl-opencl C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "${DEMICL_PRIVATE_DIR}")
add_dependencies(demicl-driver demicl-runtime)

file(WRITE "${DEMICL_PRIVATE_DIR}/vendors/demicl.icd" "${DEMICL_PRIVATE_DIR}/libdemicl-opencl.so\n")
