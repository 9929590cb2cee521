find_package(Threads REQUIRED)
foreach(runner ask_other_vendor build_at_once check_programs damage_binary describe_kernel fill_image
               list_devices make_binary specialise)
  string(REPLACE _ - name ${runner})
  add_executable(${name} ${runner}.c)
  target_link_libraries(${name} PRIVATE sub-group-grid Threads::Threads m)
endforeach()

add_library(opencl-2-vendor MODULE Inputs/opencl_2_vendor.c)
target_include_directories(opencl-2-vendor PRIVATE ${OpenCL_INCLUDE_DIRS})
add_library(swap-pocl MODULE Inputs/swap_pocl.c)
