// A kernel sees each extension's macro, whether or not it calls anything.
// RUN: %run run-grid --options '-Werror -cl-std=CL1.2' %s macros:1 | FileCheck %s
// RUN: %run run-grid --options '-Werror -cl-std=CL3.0' %s macros:1 | FileCheck %s
// RUN: %run run-grid --options '-Werror -DCALL -cl-std=CL1.2' %s macros:1 | FileCheck %s
// RUN: %run run-grid --options '-Werror -DCALL -cl-std=CL3.0' %s macros:1 | FileCheck %s
// CHECK: macros: 10{{$}}
#if __OPENCL_C_VERSION__ >= 300 && !defined(__opencl_c_subgroups)
#error the feature is missing
#endif

// Clang knows this pragma only from OpenCL C 2.0, which the extension was written for.
#if defined(CALL) && __OPENCL_C_VERSION__ >= 200
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

kernel void macros(global uint *out) {
  *out = cl_khr_subgroups + cl_khr_subgroup_extended_types + cl_khr_subgroup_non_uniform_vote +
         cl_khr_subgroup_ballot + cl_khr_subgroup_non_uniform_arithmetic + cl_khr_subgroup_shuffle +
         cl_khr_subgroup_shuffle_relative + cl_khr_subgroup_clustered_reduce +
         cl_khr_subgroup_rotate + cl_intel_required_subgroup_size;
#ifdef CALL
  *out = sub_group_reduce_add(*out);
#endif
}
