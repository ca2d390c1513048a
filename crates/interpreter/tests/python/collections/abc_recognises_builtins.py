from collections import deque, abc
kinds = 'Hashable Sized Container Callable Iterable Iterator Generator Reversible Collection Sequence MutableSequence Set MutableSet Mapping MutableMapping'.split()
for value in (1, 'a', [], (), {}, set(), frozenset(), range(1), {}.keys(), deque(), iter([]), (x for x in []), zip(), len, lambda: 0, None):
    print([kind for kind in kinds if isinstance(value, getattr(abc, kind))])
