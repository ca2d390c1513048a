class Pid(int):
    def __repr__(self): return f'Pid({int(self)})'
class Upper(str):
    def __new__(cls, text): return super().__new__(cls, text.upper())
class Pair(tuple):
    def __new__(cls, a, b): return super().__new__(cls, (a, b))
a, b = Pair(1, 2)
print(Pid(3), Pid(3) + 1, {3: 'x'}[Pid(3)], 'abcd'[Pid(3)], Upper('ab'), Upper('ab') == 'AB', Pair(1, 2), a, b)
