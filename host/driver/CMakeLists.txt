find_package(Threads REQUIRED)
add_custom_command(OUTPUT wrappers.c
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/write_wrappers.py"
          "${CMAKE_CURRENT_SOURCE_DIR}/commands.txt" wrappers.c
  DEPENDS write_wrappers.py commands.txt VERBATIM)

add_library(demicl-driver MODULE
  arguments.c binary.c build.c callbacks.c colours.c command.c command_buffers.c compilations.c
  contexts.c create.c device.c event_calls.c events.c extents.c forks.c formats.c host_commands.c
  icd.c images.c kernel_info.c kernels.c launches.c memory_objects.c mixed.c modules.c platform.c
  pocls_launches.c pocls_programs.c profile.c program.c program_info.c queues.c ranges.c
  recorded_launches.c registry.c reply.c samplers.c sources.c spirv.c storage.c sub_groups.c
  submit.c trace.c transfer.c transfers.c wrappers.c)
target_include_directories(demicl-driver PRIVATE . "${PROJECT_SOURCE_DIR}/kernel-lib")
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
