class E:
    def __eq__(self, other): return 'equal'
    def __lt__(self, other): return []
    def __contains__(self, item): return 'yes'
print(E() == 1, E() != 1, E() < 1, E() < 1 < 0, 1 in E(), 1 not in E(), [E()] == [1])
