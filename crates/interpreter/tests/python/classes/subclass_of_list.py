class Stack(list):
    def __init__(self, name, items=()):
        super().__init__(items)
        self.name = name
    def top(self): return self[-1]
    def __getitem__(self, i): return ('got', super().__getitem__(i))
s = Stack('s', [3, 1])
s.append(2)
s.sort()
print(s, s.top(), len(s), s == [1, 2, 3], type(s + [1]), [*s], s.name)
