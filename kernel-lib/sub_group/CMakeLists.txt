# The header, the layer and the command all take the list from here.
set(DEMICL_SUB_GROUP_EXTENSIONS
  cl_khr_subgroups
  cl_khr_subgroup_ballot
  cl_khr_subgroup_clustered_reduce
  cl_khr_subgroup_extended_types
  cl_khr_subgroup_non_uniform_arithmetic
  cl_khr_subgroup_non_uniform_vote
  cl_khr_subgroup_rotate
  cl_khr_subgroup_shuffle
  cl_khr_subgroup_shuffle_relative
  cl_intel_required_subgroup_size
  CACHE INTERNAL "")

set(folder "${DEMICL_PRIVATE_DIR}/sub-group")

# The loops over lanes are unrolled later, when their count is known.
demicl_bitcode("${folder}/functions.bc" SOURCES sub_group.cl
               FLAGS ${builtin_flags} ${DEMICL_SPIR_FLAGS} -Wno-pass-failed)

# The builtins that look at work-item indices or hold a barrier must be lowered with their caller.
# They take no wide vector, so the variant that asks least of a CPU serves for all.
set(library "")
set(least_first sse2 ssse3 sse41 avx avx_f16c avx2 avx512 ${POCL_VARIANTS})
foreach(variant IN LISTS least_first)
  if(variant IN_LIST POCL_VARIANTS AND NOT library)
    get_filename_component(library "${POCL_BITCODE_${variant}}" NAME)
    set(library "${DEMICL_PRIVATE_DIR}/pocl/${library}")
  endif()
endforeach()
add_custom_command(OUTPUT "${folder}/work-group.bc"
  COMMAND "${DEMICL_LLVM_EXTRACT}" --recursive --rfunc=work_group_ "--rglob=^[^_]" "${library}"
          -o with-queries.bc
  COMMAND "${DEMICL_LLVM_EXTRACT}" --delete "--rfunc=^_Z[0-9]+(get_|barrier|.*work_group_barrier)"
          with-queries.bc -o "${folder}/work-group.bc"
  DEPENDS "${library}" COMMENT "Extracting the work-group functions" VERBATIM)

foreach(extension IN LISTS DEMICL_SUB_GROUP_EXTENSIONS)
  string(APPEND declared_extensions "#ifndef ${extension}\n"
         "#pragma OPENCL EXTENSION ${extension} : begin\n"
         "#pragma OPENCL EXTENSION ${extension} : end\n#define ${extension} 1\n#endif\n")
endforeach()
file(STRINGS "${POCL_DATA_DIR}/include/_builtin_renames.h" renames REGEX "^# *define .*sub_group")
foreach(rename IN LISTS renames)
  string(REGEX MATCH "define +([a-z0-9_]+)" _ "${rename}")
  string(APPEND renamed_functions "#define _cl_${CMAKE_MATCH_1} _demicl_${CMAKE_MATCH_1}\n")
endforeach()
configure_file(extension.h.in "${folder}/extension.h" @ONLY)

add_custom_target(demicl-sub-group-functions ALL
                  DEPENDS "${folder}/functions.bc" "${folder}/work-group.bc")
add_dependencies(demicl-sub-group-functions demicl-builtins)
