include(builtins.cmake)

set(builtin_flags -cl-std=CL3.0 -cl-no-stdinc -ffp-contract=off -fno-strict-aliasing -fno-slp-vectorize
    -Xclang -cl-ext=+cl_khr_fp16,+cl_khr_fp64,+__opencl_c_fp64,+__opencl_c_generic_address_space,+__opencl_c_images,+__opencl_c_read_write_images,+__opencl_c_3d_image_writes,+cl_khr_3d_image_writes
    ${DEMICL_BUILTIN_DEFINITIONS}
    "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${CMAKE_CURRENT_SOURCE_DIR}/include")
set(builtins_dir "${DEMICL_PRIVATE_DIR}/builtins")
set(scripts "${PROJECT_SOURCE_DIR}/cmake")
set(python "${Python3_EXECUTABLE}" -B)

set(portable "${builtins_dir}/spir64.bc")
set(pocl_only "${CMAKE_CURRENT_BINARY_DIR}/pocl-only.bc")
set(spir "${CMAKE_CURRENT_BINARY_DIR}/to-wrap.bc")
demicl_objects(any_device any-device PLAIN SOURCES ${DEMICL_ANY_DEVICE_SOURCES}
               FLAGS ${builtin_flags} ${DEMICL_SPIR_FLAGS})
demicl_bitcode("${portable}" SOURCES ${DEMICL_BUILTIN_SOURCES} OBJECTS ${any_device}
               FLAGS ${builtin_flags} ${DEMICL_SPIR_FLAGS})
demicl_bitcode("${pocl_only}" SOURCES ${DEMICL_POCL_ONLY_SOURCES}
               FLAGS ${builtin_flags} ${DEMICL_SPIR_FLAGS})
add_custom_command(OUTPUT "${spir}"
  COMMAND "${DEMICL_LLVM_LINK}" "${portable}" "${pocl_only}" -o "${spir}"
  DEPENDS "${portable}" "${pocl_only}" VERBATIM)
demicl_spirv("${builtins_dir}/spir64.spv" "${portable}")
demicl_bitcode("${builtins_dir}/aarch64.bc" SOURCES ${DEMICL_BUILTIN_SOURCES}
               FLAGS ${builtin_flags} --target=aarch64-linux-gnu -fPIC)

foreach(header prelude.h pocl_macros.h inline.h option_macros.h)
  configure_file(${header} "${DEMICL_PRIVATE_DIR}/${header}" COPYONLY)
endforeach()

# A function of a builtin's name would hide all of that builtin's overloads in Clang's table, often
# silently. These macros leave a call as it is, and make a declaration an error.
file(STRINGS "${POCL_DATA_DIR}/include/_builtin_renames.h" guards REGEX "^#define +[a-z].* _cl_")
list(TRANSFORM guards REPLACE "^#define +([a-z0-9_]+) .*"
     "#define \\1(...) __extension__ \\1(__VA_ARGS__)")
list(REMOVE_DUPLICATES guards)
list(JOIN guards "\n" guards)
file(CONFIGURE OUTPUT "${DEMICL_PRIVATE_DIR}/guards.h" CONTENT "${guards}\n")

list(JOIN DEMICL_REPLACED_NAMES "|" replaced)
foreach(variant IN LISTS POCL_VARIANTS)
  list(FIND POCL_VARIANTS ${variant} index)
  set(stock "${POCL_BITCODE_${variant}}")
  set(target --target=${POCL_TRIPLE} ${POCL_CPU_OPTION}=${POCL_CPU_${variant}} -fPIC)
  set(native "${CMAKE_CURRENT_BINARY_DIR}/${variant}.bc")
  set(wrappers "${CMAKE_CURRENT_BINARY_DIR}/${variant}-wrappers")
  set(ours "${builtins_dir}/${variant}.bc")
  set(checked "${CMAKE_CURRENT_BINARY_DIR}/${variant}.checked")

  demicl_bitcode("${native}"
                 SOURCES ${DEMICL_BUILTIN_SOURCES} ${DEMICL_POCL_ONLY_SOURCES} probe/probe.cl
                 FLAGS ${builtin_flags} ${target} -DDEMICL_VARIANT_INDEX=${index})
  add_custom_command(OUTPUT "${ours}"
    COMMAND ${python} "${scripts}/spir_wrappers.py" --llvm-dis "${DEMICL_LLVM_DIS}"
            "${spir}" "${native}" "${wrappers}.ll"
    COMMAND "${DEMICL_CLANG}" ${target} -O2 -emit-llvm -c "${wrappers}.ll" -o "${wrappers}.bc"
    COMMAND "${DEMICL_LLVM_LINK}" "${native}" "${wrappers}.bc" -o "${ours}"
    DEPENDS "${spir}" "${native}" "${scripts}/spir_wrappers.py" "${scripts}/signatures.py"
    COMMENT "Adding SPIR wrappers for ${variant}" VERBATIM)
  add_custom_command(OUTPUT "${checked}"
    COMMAND ${python} "${scripts}/check_overloads.py" --llvm-dis "${DEMICL_LLVM_DIS}"
            --llvm-extract "${DEMICL_LLVM_EXTRACT}" --names "${replaced}" "${stock}" "${ours}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${checked}"
    DEPENDS "${ours}" "${POCL_STAMP}" "${scripts}/check_overloads.py"
    COMMENT "Checking overloads against pocl's ${variant} library" VERBATIM)
  list(APPEND checks "${checked}")
endforeach()

add_custom_target(demicl-builtins ALL DEPENDS
  ${checks} "${builtins_dir}/spir64.spv" "${builtins_dir}/aarch64.bc")
add_dependencies(demicl-builtins demicl-pocl-stamp)

# Clang assumes these extensions only for x86.
demicl_objects(atomics atomics SOURCES ${DEMICL_ATOMIC_SOURCES}
               FLAGS ${builtin_flags} --target=${POCL_TRIPLE} -fPIC
                     -Xclang -cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics)
demicl_bitcode("${DEMICL_PRIVATE_DIR}/any-cpu.a" SOURCES ${DEMICL_ANY_CPU_SOURCES}
               OBJECTS ${any_device} ${atomics} FLAGS ${builtin_flags} ${DEMICL_SPIR_FLAGS})
add_custom_target(demicl-any-cpu ALL DEPENDS "${DEMICL_PRIVATE_DIR}/any-cpu.a")
# They share objects, which two targets must not build at once.
add_dependencies(demicl-any-cpu demicl-builtins)
add_subdirectory(blas)
