print(range(0) == range(5, 1), range(0, 5, 2) == range(0, 6, 2), range(2) == [0, 1], bool(range(0)), {range(1, 2): 'a'}[range(1, 3, 5)])
