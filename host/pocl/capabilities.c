#include "capabilities.h"

struct list added_extensions(void) {
  struct list names = {0};
  APPEND(&names, "cl_khr_extended_bit_ops", "cl_khr_integer_dot_product",
         "cl_intel_bfloat16_conversions", "cl_ext_cxx_for_opencl", "cl_khr_il_program");
  APPEND(&names, "cl_khr_depth_images", "cl_khr_image2d_from_buffer", "cl_khr_srgb_image_writes");
  if (pocl.features.fp16)
    APPEND(&names, "cl_khr_fp16");
  if (pocl.features.sub_groups)
    APPEND(&names, "cl_khr_subgroups", "cl_khr_subgroup_ballot", "cl_khr_subgroup_clustered_reduce",
           "cl_khr_subgroup_extended_types", "cl_khr_subgroup_non_uniform_arithmetic",
           "cl_khr_subgroup_non_uniform_vote", "cl_khr_subgroup_rotate", "cl_khr_subgroup_shuffle",
           "cl_khr_subgroup_shuffle_relative", "cl_intel_required_subgroup_size");
  return names;
}

struct list added_features(void) {
  struct list names = {0};
  APPEND(&names, "__opencl_c_work_group_collective_functions",
         "__opencl_c_integer_dot_product_input_4x8bit",
         "__opencl_c_integer_dot_product_input_4x8bit_packed");
  if (pocl.features.sub_groups)
    APPEND(&names, "__opencl_c_subgroups");
  return names;
}

#ifdef __x86_64__
#define EXTENDS_AVX512(target, name) ((target)->vector_bits == 512 && __builtin_cpu_supports(name))
#else
#define EXTENDS_AVX512(target, name) ((void)(target), false)
#endif

bool has_vnni(const struct target *target) { return EXTENDS_AVX512(target, "avx512vnni"); }

bool has_vbmi(const struct target *target) { return EXTENDS_AVX512(target, "avx512vbmi"); }

static struct list without_repeats(struct list names, struct list more) {
  struct list distinct = {0};
  append_all(&names, more.items);
  for (size_t i = 0; i < names.count; i++)
    if (!contains(distinct, names.items[i]))
      APPEND(&distinct, names.items[i]);
  return distinct;
}

struct list device_extensions(cl_device_id device) {
  return without_repeats(split(device_info(device, CL_DEVICE_EXTENSIONS).data, " "),
                         added_extensions());
}

struct list device_features(cl_device_id device) {
  struct list names = {0};
  struct bytes listed = device_info(device, CL_DEVICE_OPENCL_C_FEATURES);
  for (size_t i = 0; i < listed.size / sizeof(cl_name_version); i++)
    APPEND(&names, ((const cl_name_version *)listed.data)[i].name);
  // pocl 3.1 reports the scope, but not its feature.
  const cl_bitfield *atomics =
      (const void *)device_info(device, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES).data;
  if (atomics && *atomics & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)
    APPEND(&names, "__opencl_c_atomic_scope_all_devices");
  return without_repeats(names, added_features());
}
