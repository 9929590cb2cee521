// The layer that gives pocl's CPU device sub-groups.
#include "hooks.h"

const char layer_name[] = "demicl sub-groups";

const cl_icd_dispatch layer_dispatch = {
    .clBuildProgram = build_program,
    .clCloneKernel = clone_kernel,
    .clCompileProgram = compile_program,
    .clCreateKernel = create_kernel,
    .clCreateKernelsInProgram = create_kernels,
    .clCreateProgramWithBinary = create_program_with_binary,
    .clGetDeviceInfo = get_device_info,
    .clGetExtensionFunctionAddressForPlatform = get_function_address,
    .clGetKernelInfo = get_kernel_info,
    .clGetKernelSubGroupInfo = get_sub_group_info,
    .clGetKernelSubGroupInfoKHR = get_sub_group_info,
    .clGetKernelWorkGroupInfo = get_work_group_info,
    .clGetProgramBuildInfo = get_build_info,
    .clGetProgramInfo = get_program_info,
    .clLinkProgram = link_program,
    .clReleaseKernel = release_kernel,
    .clReleaseProgram = release_program,
    .clRetainKernel = retain_kernel,
    .clRetainProgram = retain_program,
    .clSetProgramSpecializationConstant = set_specialisation,
};
