import copy
class C:
    def __copy__(self): return 'shallow'
    def __deepcopy__(self, memo):
        twin = memo[id(self)] = C()
        twin.link = copy.deepcopy(self.link, memo)
        return twin
c = C()
c.link = [c]
d = copy.deepcopy(c)
print(copy.copy(c), d.link[0] is d, d is c)
