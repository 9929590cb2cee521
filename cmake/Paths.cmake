# Writes lib/demicl/paths.txt, which tells the driver and the command where pocl and the tools are.
# Each line is a name and a path. A relative path starts at lib/demicl.

execute_process(COMMAND "${DEMICL_CLANG}" -print-resource-dir OUTPUT_VARIABLE clang_resources
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(outside
    libpocl.so.2 "${POCL_LIBRARY}"
    pocl-headers "${POCL_DATA_DIR}/include"
    clang "${DEMICL_CLANG}"
    clang-headers "${clang_resources}/include"
    llvm-link "${DEMICL_LLVM_LINK}"
    llvm-spirv "${DEMICL_LLVM_SPIRV}"
    ld "${DEMICL_LINKER}")
if(DEMICL_BUNDLED_POCL)
  list(TRANSFORM outside REPLACE "^.+$" "${DEMICL_BUNDLED_POCL}" AT 1)
else()
  list(APPEND outside pocl-builtins "${POCL_DATA_DIR}")
endif()

set(bundle "${DEMICL_PRIVATE_DIR}/bundle")
file(REMOVE_RECURSE "${bundle}")
set(DEMICL_BUNDLED_FILES "")
set(lines "")
while(outside)
  list(POP_FRONT outside name path)
  if(DEMICL_BUNDLED_POCL)
    file(REAL_PATH "${path}" original)
    list(APPEND DEMICL_BUNDLED_FILES "${original}")
    cmake_path(GET original FILENAME copy)
    file(COPY "${original}" DESTINATION "${bundle}")
    file(RENAME "${bundle}/${copy}" "${bundle}/${name}")
    set(path bundle/${name})
  elseif(DEMICL_INSIDE_POCL AND name MATCHES pocl)
    file(RELATIVE_PATH path "${DEMICL_PRIVATE_DIR}" "${path}")
  endif()
  string(APPEND lines "${name} ${path}\n")
endwhile()
file(CONFIGURE OUTPUT "${DEMICL_PRIVATE_DIR}/paths.txt" CONTENT "@lines@" @ONLY)
