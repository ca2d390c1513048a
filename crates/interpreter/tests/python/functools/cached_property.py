from functools import cached_property
class C:
    @cached_property
    def value(self):
        print('computing')
        return 5
c = C()
print(c.value, c.value, vars(c))
del c.value
print(c.value)
