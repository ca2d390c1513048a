import copy
class C:
    def __init__(self):
        print('init')
        self.items = [1]
a = C()
b = copy.copy(a)
rows = [[1]]
print(a is b, a.items is b.items, copy.copy(rows) is rows, copy.copy(rows)[0] is rows[0], copy.copy({1: 2}), copy.copy((1,)), copy.copy(C) is C)
