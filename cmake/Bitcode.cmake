# Rules that turn OpenCL C into bitcode and SPIR-V.

set(DEMICL_SPIR_FLAGS --target=spir64 -fno-slp-vectorize -fno-vectorize)
if(POCL_LLVM_MAJOR EQUAL 15)
  # This version of the SPIR-V translator needs typed pointers.
  list(APPEND DEMICL_SPIR_FLAGS -Xclang -no-opaque-pointers)
endif()

# Without instcombine, whose intrinsics and odd types SPIR-V lacks. It runs on the kernel instead.
string(JOIN "," plain_passes always-inline
       "function(sroa,sccp,simplifycfg,loop(loop-rotate,loop-unroll-full),early-cse,simplifycfg,dce)"
       globaldce)

# demicl_objects(VARIABLE LABEL [PLAIN] SOURCES file... FLAGS flag...) compiles each source to
# bitcode, and lists the results. They are OpenCL C, unless their name ends in .c.
function(demicl_objects variable label)
  cmake_parse_arguments(PARSE_ARGV 2 arg "PLAIN" "" "SOURCES;FLAGS")
  string(MAKE_C_IDENTIFIER "${label}" folder)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
  set(objects)
  foreach(source IN LISTS arg_SOURCES)
    string(REPLACE / - name "${source}")
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${folder}/${name}.bc")
    set(level -O2)
    if("--target=spir64" IN_LIST arg_FLAGS AND source IN_LIST DEMICL_UNOPTIMISED_IN_SPIR)
      set(level -O0)
    endif()
    set(finish "")
    if(arg_PLAIN)
      list(APPEND level -Xclang -disable-llvm-passes -Xclang -disable-lifetime-markers)
      set(finish COMMAND "${DEMICL_OPT}" "-passes=${plain_passes}" "${object}" -o "${object}")
    endif()
    set(language -x cl)
    set(flags ${arg_FLAGS})
    if(source MATCHES "\\.c$")
      set(language -std=c11 -ffreestanding)
      list(FILTER flags EXCLUDE REGEX "^-cl-(std|no-stdinc)")
    endif()
    add_custom_command(OUTPUT "${object}"
      COMMAND "${DEMICL_CLANG}" ${language} ${level} ${DEMICL_WARNINGS} -Wno-psabi ${flags}
              -emit-llvm -MD -MF "${object}.d" -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
              -o "${object}"
      ${finish}
      DEPENDS "${source}" "${DEMICL_CLANG}" DEPFILE "${object}.d"
      COMMENT "Compiling ${source} for ${label}" VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  set(${variable} ${objects} PARENT_SCOPE)
endfunction()

# demicl_bitcode(OUTPUT SOURCES file... FLAGS flag... [OBJECTS file...]) compiles the sources, and
# joins them with the objects: in an archive if OUTPUT ends in .a, and otherwise in one module.
function(demicl_bitcode output)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS;OBJECTS")
  get_filename_component(label "${output}" NAME)
  get_filename_component(output_dir "${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${output_dir}")
  demicl_objects(objects "${label}" SOURCES ${arg_SOURCES} FLAGS ${arg_FLAGS})
  list(APPEND objects ${arg_OBJECTS})
  set(join "${DEMICL_LLVM_LINK}" ${objects} -o "${output}")
  if(output MATCHES "\\.a$")
    set(join "${CMAKE_COMMAND}" -E rm -f "${output}"
             COMMAND "${DEMICL_LLVM_AR}" --format=gnu rcs "${output}" ${objects})
  endif()
  add_custom_command(OUTPUT "${output}" COMMAND ${join}
    DEPENDS ${objects} COMMENT "Linking ${label}" VERBATIM)
endfunction()

# demicl_spirv(OUTPUT BITCODE) translates SPIR bitcode, and fails unless the result is valid.
function(demicl_spirv output bitcode)
  get_filename_component(label "${output}" NAME)
  add_custom_command(OUTPUT "${output}"
    COMMAND "${DEMICL_LLVM_SPIRV}" --spirv-max-version=1.2 "${bitcode}" -o "${output}.unchecked"
    COMMAND "${DEMICL_SPIRV_VAL}" "${output}.unchecked"
    COMMAND "${CMAKE_COMMAND}" -E rename "${output}.unchecked" "${output}"
    DEPENDS "${bitcode}" COMMENT "Translating and validating ${label}" VERBATIM)
endfunction()
