print(list(iter([0, 1, 2, 3].pop, 1)))
