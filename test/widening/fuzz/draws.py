"""What a kernel draws before its statements: its features and its launch."""

import math
import random

from machine import Launch

# With the weight of each. A kernel has few, so that it is cheap and has several statements of each.
FEATURES = {
    "sub-groups": 8,
    "barriers": 4,
    "goto": 2,
    "polls": 1,
    "ids": 3,
    "builtins": 4,
    "helpers": 2,
    "kernel-calls": 2,
    "noinline": 2,
    "hashes": 3,
    "huge-buffers": 1,
    "loads": 6,
    "stores": 5,
    "records": 2,
    "local": 3,
    "local-variables": 3,
    "private": 3,
    "choices": 4,
    "pointers": 4,
    "generic": 3,
    "vectors": 4,
    "reals": 3,
    "half": 2,
    "half-storage": 3,
    "two-results": 3,
    "as-type": 2,
    "division": 1,
    "division-by-zero": 1,
    "atomics": 2,
    "retries": 2,
    "locks": 1,
}
# These show only beside one of the others.
MEMORY = ["loads", "stores", "local", "local-variables", "private", "pointers"]
NEEDS = {
    "choices": MEMORY,
    "half-storage": MEMORY,
    "two-results": MEMORY[1:],
    "noinline": MEMORY,
    "kernel-calls": ["stores", "local"],
    "hashes": ["loads", "stores", "local"],
}
# Not every device has these.
OPTIONAL = ["generic", "huge-buffers"]
SHAPES = [
    *[(n,) for n in (1, 1, 3, 8, 8, 12, 16, 16, 24, 32, 32, 32, 37, 48, 64, 64, 70, 96)],
    *[(8, 3), (5, 7), (1, 19), (2, 16), (4, 8), (8, 8), (16, 4), (17, 2), (24, 2), (32, 2)],
    *[(16, 2, 2), (3, 4, 3), (4, 2, 4), (8, 1, 5), (1, 1, 33)],
]
LARGE_SHAPES = [(128,), (256,), (40, 2), (32, 3), (32, 2, 2)]


class Dice(random.Random):
    pick = random.Random.choice

    def chance(self, probability):
        return self.random() < probability


def random_launch(dice):
    local = dice.pick(LARGE_SHAPES if dice.chance(0.04) else SHAPES)
    # Each work-group has inputs of its own, and costs no compilation.
    groups = [1] * len(local)
    for factor in 2, 3, 2:
        if math.prod(groups) == 1 or math.prod(local) * math.prod(groups) * factor <= 72:
            groups[dice.pick([0, *range(len(local))])] *= factor
    offset = [0] * len(local)
    if dice.chance(0.5):
        for axis, (row, count) in enumerate(zip(local, groups)):
            edge = dice.pick([0, 0, 2**8, 2**15, 2**16] + [2**31, 2**32] * (1 if axis else 4))
            offset[axis] = abs(edge - dice.randrange(row * count + 1))
    return Launch(local, tuple(groups), tuple(offset), dice.pick([4, 8, 8, 16, 32]))


def random_features(dice, allowed):
    names = [name for name in FEATURES if name in allowed]
    count = dice.pick([1, 2, 2, 3, 3, 4])
    features = set(
        dice.choices(names, [FEATURES[name] for name in names], k=count) if names else []
    )
    for name, others in NEEDS.items():
        if name in features and not features & set(others):
            features |= {dice.pick(others)} & allowed
    # The lanes of a sub-group cannot wait for each other.
    return features - {"locks"} if "sub-groups" in features else features
