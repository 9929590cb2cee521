list(JOIN POCL_FACTS " " facts)
set(targets "")
foreach(variant IN LISTS POCL_VARIANTS)
  set(kind ${POCL_KIND_${variant}})
  set(bits ${TARGET_BITS_${kind}})
  list(JOIN TARGET_FLAGS_${kind} "," flags)
  list(APPEND targets "{\"${variant}\", \"${POCL_CPU_${variant}}\", \"${flags}\", ${bits}}")
endforeach()
list(JOIN targets ", " targets)
list(JOIN DEMICL_SPIR_FLAGS "\", \"" spir_flags)
execute_process(COMMAND "${DEMICL_CLANG}" -print-resource-dir OUTPUT_VARIABLE clang_resources
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(baked_prefix "")
if(NOT DEMICL_INSIDE_POCL)
  set(baked_prefix "${POCL_PREFIX}")
endif()
if(DEFINED DEMICL_FP16 AND NOT DEMICL_FP16)
  set(DEMICL_WITHOUT_FP16 ON)
endif()
# A pocl that we are built into gets a patch instead.
if(POCL_VERSION VERSION_EQUAL 6.0 AND POCL_LLVM_MAJOR EQUAL 18 AND POCL_TRIPLE MATCHES "^x86_64"
   AND NOT DEMICL_INSIDE_POCL)
  set(POCL_VERIFIES_FIXPOINT ON)
  file(REAL_PATH "${DEMICL_LLVM_LIBRARY}" llvm_library)
  add_library(demicl-no-fixpoint MODULE no_fixpoint.c)
  target_include_directories(demicl-no-fixpoint PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(demicl-no-fixpoint PRIVATE ${CMAKE_DL_LIBS})
  target_link_options(demicl-no-fixpoint PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/no_fixpoint.map")
  set_target_properties(demicl-no-fixpoint PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${DEMICL_PRIVATE_DIR}")
endif()
configure_file(config.h.in config.h @ONLY)

add_library(demicl-pocl STATIC capabilities.c installation.c instance.c prefix.c)
target_include_directories(demicl-pocl PUBLIC "${CMAKE_CURRENT_BINARY_DIR}" ${OpenCL_INCLUDE_DIRS})
target_link_libraries(demicl-pocl PUBLIC demicl-support ${CMAKE_DL_LIBS})
set_target_properties(demicl-pocl PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# What the private pocl has in place of its kernel libraries: the few builtins that are left to it.
file(MAKE_DIRECTORY "${DEMICL_PRIVATE_DIR}/runtime")
set(inputs "${DEMICL_PRIVATE_DIR}/sub-groups.bc" "${DEMICL_PRIVATE_DIR}/any-cpu.a")
foreach(variant IN LISTS POCL_VARIANTS)
  get_filename_component(name "${POCL_BITCODE_${variant}}" NAME)
  set(runtime "${DEMICL_PRIVATE_DIR}/runtime/${name}")
  set(relinked "${DEMICL_PRIVATE_DIR}/pocl/${name}")
  add_custom_command(OUTPUT "${runtime}"
    COMMAND demicl-compiler "--extract-runtime=${relinked}" "--output=${runtime}"
    DEPENDS demicl-compiler "${relinked}" COMMENT "Extracting pocl's runtime for ${variant}" VERBATIM)
  list(APPEND inputs "${runtime}" "${DEMICL_PRIVATE_DIR}/builtins/${variant}.bc")
endforeach()

# The kernel cache is named after this digest of all of ours that shapes a kernel's code.
add_custom_command(OUTPUT "${DEMICL_PRIVATE_DIR}/library.sha256"
  COMMAND "${CMAKE_COMMAND}" -E cat "$<TARGET_FILE:demicl-compiler>" ${inputs} | sha256sum
          > "${DEMICL_PRIVATE_DIR}/library.sha256"
  DEPENDS demicl-compiler ${inputs} VERBATIM)
add_custom_target(demicl-runtime ALL DEPENDS "${DEMICL_PRIVATE_DIR}/library.sha256")
add_dependencies(demicl-runtime demicl-builtins demicl-sub-group-functions demicl-any-cpu)
if(POCL_VERIFIES_FIXPOINT)
  add_dependencies(demicl-runtime demicl-no-fixpoint)
endif()
