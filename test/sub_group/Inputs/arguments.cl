// Every kind of argument, in kernels with a divergent sub-group call.
struct mixed {
  char small;
  long large;
  int list[3];
};

int sum_of_odd(int x) { return get_local_id(0) % 2 ? sub_group_non_uniform_reduce_add(x) : 0; }

kernel void values(global long *restrict out, struct mixed mixed, const char byte, float3 three,
                   long16 wide, constant int *table, local volatile int *scratch,
                   global const int *absent) {
  local int own[100];
  int i = get_local_id(0);
  // A by-value struct is each work-item's own copy.
  mixed.list[i % 3] += i;
  scratch[i] = table[i];
  own[99 - i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = sum_of_odd(scratch[i ^ 1] + own[99 - (i ^ 1)]);
  out[i] = sum + mixed.small + mixed.large + mixed.list[0] + mixed.list[1] + mixed.list[2] + byte +
           (long)three.z + wide.sf + (absent != 0);
}

constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void images(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  int2 place = (int2)(get_global_id(0), 0);
  int sum = sum_of_odd(read_imagei(in, sampler, place).x);
  write_imagei(out, place, (int4)(sum, read_imagei(in, nearest, place).y, get_image_width(in), 0));
}

__attribute__((reqd_work_group_size(4, 3, 1))) kernel void shaped(global int *out) {
  out[0] = sum_of_odd(1);
}
