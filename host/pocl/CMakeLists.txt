list(JOIN POCL_FACTS " " facts)
set(targets "")
foreach(variant IN LISTS POCL_VARIANTS)
  set(kind ${POCL_KIND_${variant}})
  set(bits ${TARGET_BITS_${kind}})
  list(JOIN TARGET_FLAGS_${kind} "," flags)
  list(FIND TARGET_NAMES ${kind} rank)
  list(APPEND targets "{\"${variant}\", \"${POCL_CPU_${variant}}\", \"${flags}\", ${bits}, ${rank}}")
endforeach()
list(JOIN targets ", " targets)
list(JOIN DEMICL_SPIR_FLAGS "\", \"" spir_flags)
if(DEFINED DEMICL_FP16 AND NOT DEMICL_FP16)
  set(DEMICL_WITHOUT_FP16 ON)
endif()
configure_file(config.h.in config.h @ONLY)

add_library(demicl-pocl STATIC capabilities.c installation.c instance.c targets.c)
target_include_directories(demicl-pocl PUBLIC "${CMAKE_CURRENT_BINARY_DIR}" ${OpenCL_INCLUDE_DIRS})
target_link_libraries(demicl-pocl PUBLIC demicl-launch ${CMAKE_DL_LIBS})
set_target_properties(demicl-pocl PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# The kernel cache is named after this digest of all of ours that shapes a kernel's code.
file(GLOB inputs "${DEMICL_PRIVATE_DIR}/*.h")
list(APPEND inputs "${DEMICL_PRIVATE_DIR}/any-cpu.a")
foreach(variant IN LISTS POCL_VARIANTS)
  list(APPEND inputs "${DEMICL_PRIVATE_DIR}/builtins/${variant}.bc")
endforeach()
add_custom_command(OUTPUT "${DEMICL_PRIVATE_DIR}/library.sha256"
  COMMAND "${CMAKE_COMMAND}" -E cat "$<TARGET_FILE:demicl-compiler>" ${inputs} | sha256sum
          > "${DEMICL_PRIVATE_DIR}/library.sha256"
  DEPENDS demicl-compiler ${inputs} VERBATIM)
add_custom_target(demicl-runtime ALL DEPENDS "${DEMICL_PRIVATE_DIR}/library.sha256")
add_dependencies(demicl-runtime demicl-builtins demicl-any-cpu
                 demicl-preload)
