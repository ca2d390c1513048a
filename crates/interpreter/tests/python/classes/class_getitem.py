def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Box:
    def __class_getitem__(cls, key): return cls.__name__, key
class Plain: pass
class Ints(list[int]): pass
print(Box[int], Ints([1]), dict[str, int](a=1))
attempt(lambda: Plain[int])
