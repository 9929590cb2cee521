# demicl_layer(NAME SOURCE...) makes lib/demicl/NAME/libdemicl-NAME-layer.so.
function(demicl_layer name)
  set(target demicl-${name}-layer)
  add_library(${target} MODULE layer.c ${ARGN})
  target_include_directories(${target} PRIVATE . "${OpenCL_INCLUDE_DIRS}")
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${DEMICL_PRIVATE_DIR}/${name}")
  # Any program loads a layer, whether or not it has a sanitizer's runtime.
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
endfunction()

demicl_layer(fp16 fp16.c)

find_package(Threads REQUIRED)
demicl_layer(sub-group
  sub_group/binaries.c sub_group/build.c sub_group/cache.c sub_group/dispatch.c
  sub_group/executable.c sub_group/lower.c
  sub_group/programs.c sub_group/queries.c sub_group/records.c sub_group/spirv.c)
list(JOIN DEMICL_SUB_GROUP_EXTENSIONS "\",\"" extensions)
target_compile_definitions(demicl-sub-group-layer PRIVATE "EXTENSIONS=\"${extensions}\"")
target_include_directories(demicl-sub-group-layer PRIVATE ../sub_group)
target_link_libraries(demicl-sub-group-layer PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(demicl-sub-group-layer demicl-lower)
