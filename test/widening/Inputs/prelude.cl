// What the kernels of fuzz/ share; machine.py has the same in Python. The functions are static, so
// that a program has sub-group calls or barriers only if one of its kernels has.
#define WORDS 32
#define MAX_ITEMS 256
#define WRAPPED(x, modulus) ((x) - (modulus)*floor((x) / (modulus)))

// A work-item's output, the number of calls it has made, and two arrays of MAX_ITEMS.
struct item {
  global uint *out;
  uint calls;
  local uint *shared;
};

struct box {
  uint word;
};

static uint scramble(uint x) {
  x = (x ^ x >> 15) * 0x2c1b3c6du + 1;
  return x ^ x >> 13;
}

static uint item_count(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

static uint item_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

static uint group_id(void) {
  return (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +
         get_group_id(0);
}

static uint unique_id(void) { return group_id() * item_count() + item_id(); }
static uint group_seed(void) { return scramble(group_id() + 7); }

// The compiler must allow that a loop with this in it waits for another sub-group.
static uint polled_seed(void) {
  volatile uint seed = group_seed();
  return seed;
}

// Keeps the results of the first calls, to tell where a wrong run went astray.
static uint note(struct item *me, uint result) {
  return me->out[min(me->calls++, WORDS - 2u)] = result;
}

static uint pass_around_group(struct item *me, uint x, uint distance) {
  me->shared[item_id()] = x;
  barrier(CLK_LOCAL_MEM_FENCE);
  x = me->shared[(item_id() + distance) % item_count()];
  barrier(CLK_LOCAL_MEM_FENCE);
  return x;
}

#ifdef cl_khr_subgroups
static uint sub_group_seed(void) { return scramble(group_seed() + get_sub_group_id()); }

static uint pass_around_sub_group(struct item *me, uint x, uint distance) {
  uint lane = get_sub_group_local_id();
  local uint *own = me->shared + MAX_ITEMS + item_id() - lane;
  own[lane] = x;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  x = own[(lane + distance) % get_sub_group_size()];
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  return x;
}
#endif

#define EXCHANGED(strength, space, type, at, expected, new)                                        \
  atomic_compare_exchange_##strength##_explicit((volatile space atomic_##type *)(at), expected,    \
                                                new, memory_order_acq_rel, memory_order_acquire,   \
                                                memory_scope_device)

#define LOADED(space, type, at)                                                                    \
  atomic_load_explicit((volatile space atomic_##type *)(at), memory_order_relaxed,                 \
                       memory_scope_device)
#define STORE(space, type, at, x)                                                                  \
  atomic_store_explicit((volatile space atomic_##type *)(at), x, memory_order_release,             \
                        memory_scope_device)

// The division comes first, and only its own result may be spoilt.
#define REGARDLESS(name, type, symbol, overflows)                                                  \
  static __attribute__((overloadable)) type name(type x, type y) {                                 \
    type result = x symbol y;                                                                      \
    return y == 0 || (overflows) ? 77 : result;                                                    \
  }
#define DIVISIONS(type, overflows)                                                                 \
  REGARDLESS(quotient_or_77, type, /, overflows) REGARDLESS(remainder_or_77, type, %, overflows)
DIVISIONS(uint, false)
DIVISIONS(ulong, false)
DIVISIONS(int, x == INT_MIN && y == -1)
DIVISIONS(long, x == LONG_MIN && y == -1)

static uint by_component(uint x, uint y) {
  uchar16 components = (uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  components = components * (uchar)x + (uchar)y;
  components[x % 16] = 77;
  return (components * components)[y % 16];
}

struct pair {
  ulong first, second;
};

// Their initialisers are a memset and a memcpy.
static uint by_tables(uint x, uint y) {
  uint zeros[8] = {0}, primes[6] = {2, 3, 5, 7, 11, 13};
  struct pair pairs[3] = {0};
  zeros[x % 8] = y;
  primes[y % 6] = x;
  pairs[x % 3].second = y;
  return zeros[y % 8] + primes[x % 6] + pairs[y % 3].second;
}

static __attribute__((noinline)) struct pair make_pair(uint x, uint y) {
  return (struct pair){x, y};
}

static uint by_pair(uint x, uint y) {
  struct pair pair = x % 2 ? make_pair(x, y) : make_pair(y, x);
  return 3 * pair.first + pair.second;
}

// It is too long to be inlined so often, though it asks about its work-item and reads a variable.
#define TEN_TIMES(text) text text text text text text text text text text
static constant uint first_primes[] = {2, 3, 5};
static uint long_way(uint x) { return x + first_primes[x % 3] TEN_TIMES(TEN_TIMES(+item_id())); }

static uint by_long_way(uint x, uint zero) {
  if (zero) {
    TEN_TIMES(x = long_way(long_way(long_way(x)));)
  }
  return long_way(x);
}

static uint unless_printed(uint x, uint zero) {
  if (zero)
    printf("%u %v2hu %v4hu %v8ld\n", x, (ushort2)x, (ushort4)x, (long8)x);
  return x;
}

#define SAME(type)                                                                                 \
  static __attribute__((overloadable, noinline)) type same(type x) { return x; }
#define SAME_VECTORS(type) SAME(type##2) SAME(type##4) SAME(type##8)
SAME_VECTORS(uchar)
SAME_VECTORS(ushort)
SAME_VECTORS(uint)
SAME_VECTORS(ulong)
SAME_VECTORS(float)

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
SAME_VECTORS(half)
#endif
