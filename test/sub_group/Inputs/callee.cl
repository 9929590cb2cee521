uint sum_of_odd(uint i) { return i % 2 ? sub_group_non_uniform_reduce_add(i) : 0; }
