class Mutable:
    def __iadd__(self, other):
        print('iadd')
        return self
class Value:
    def __add__(self, other): return 'new'
a = b = Mutable()
a += 1
v = Value()
v += 1
print(a is b, v)
try:
    a -= 1
except TypeError as error:
    print(error)
