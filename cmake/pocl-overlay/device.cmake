# Makes pocl's CPU device offer cl_khr_fp16. Runs in the scope of pocl's top folder.
get_filename_component(fp16_header "${KERNELLIB_OVERLAY}/../../kernel-lib/fp16/extension.h" ABSOLUTE)
option(DEMICL_FP16 "Offer cl_khr_fp16, with demicl's half builtins" ON)

if(DEMICL_FP16 AND CL_DISABLE_HALF)
  set(CL_DISABLE_HALF 0)
  string(APPEND HOST_DEVICE_EXTENSIONS " cl_khr_fp16")
  set(HOST_DEVICE_HALF_FP_CONFIG "CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM | CL_FP_FMA")

  # The header acts only where pocl has not defined the macro, and then defines it again.
  file(READ "${fp16_header}" fp16_declarations)
  file(WRITE "${CMAKE_BINARY_DIR}/_overlay.h" "#undef cl_khr_fp16\n${fp16_declarations}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${fp16_header}")
else()
  # An earlier installation may have left one.
  file(WRITE "${CMAKE_BINARY_DIR}/_overlay.h" "")
endif()
install(FILES "${CMAKE_BINARY_DIR}/_overlay.h" DESTINATION "${POCL_INSTALL_PRIVATE_HEADER_DIR}")
