// The OpenCL functions that the sub-group layer stands in for.
#ifndef DEMICL_HOOKS_H
#define DEMICL_HOOKS_H

#include "layer.h"

#define HOOK(function) __typeof__(*((cl_icd_dispatch *)0)->function)

// build.c
HOOK(clBuildProgram) build_program;
HOOK(clCompileProgram) compile_program;
HOOK(clLinkProgram) link_program;

// programs.c
HOOK(clCreateProgramWithBinary) create_program_with_binary;
HOOK(clSetProgramSpecializationConstant) set_specialisation;
HOOK(clRetainProgram) retain_program;
HOOK(clReleaseProgram) release_program;
HOOK(clGetProgramInfo) get_program_info;
HOOK(clGetProgramBuildInfo) get_build_info;
HOOK(clCreateKernel) create_kernel;
HOOK(clCreateKernelsInProgram) create_kernels;
HOOK(clCloneKernel) clone_kernel;
HOOK(clRetainKernel) retain_kernel;
HOOK(clReleaseKernel) release_kernel;
HOOK(clGetKernelInfo) get_kernel_info;

// queries.c
HOOK(clGetDeviceInfo) get_device_info;
HOOK(clGetKernelWorkGroupInfo) get_work_group_info;
HOOK(clGetKernelSubGroupInfo) get_sub_group_info;
HOOK(clGetExtensionFunctionAddressForPlatform) get_function_address;

#endif
