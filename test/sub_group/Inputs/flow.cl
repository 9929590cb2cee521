// What the kernels of flow/check_flow.py share. flow/machine.py has the same in Python.
#define WORDS 32
#define MAX_ITEMS 128

// A work-item's output, the number of calls it has made, and two arrays of MAX_ITEMS.
struct item {
  global uint *out;
  uint calls;
  local uint *shared;
};

uint scramble(uint x) {
  x = (x ^ x >> 15) * 0x2c1b3c6du + 1;
  return x ^ x >> 13;
}

uint item_count(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

uint item_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

uint group_seed(void) { return scramble(get_group_id(0) + 7); }
uint sub_group_seed(void) { return scramble(group_seed() + get_sub_group_id()); }

// The lowering must allow that a loop with this in it waits for another sub-group.
uint polled_seed(void) {
  volatile uint seed = group_seed();
  return seed;
}

struct item start(global uint *out, local uint *shared) {
  return (struct item){out + WORDS * (get_group_id(0) * item_count() + item_id()), 0, shared};
}

// Keeps the results of the first calls, to tell where a wrong run went astray.
uint note(struct item *me, uint result) { return me->out[min(me->calls++, WORDS - 2u)] = result; }

uint pass_around_group(struct item *me, uint x, uint distance) {
  me->shared[item_id()] = x;
  barrier(CLK_LOCAL_MEM_FENCE);
  x = me->shared[(item_id() + distance) % item_count()];
  barrier(CLK_LOCAL_MEM_FENCE);
  return x;
}

uint pass_around_sub_group(struct item *me, uint x, uint distance) {
  uint lane = get_sub_group_local_id();
  local uint *own = me->shared + MAX_ITEMS + item_id() - lane;
  own[lane] = x;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  x = own[(lane + distance) % get_sub_group_size()];
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  return x;
}
