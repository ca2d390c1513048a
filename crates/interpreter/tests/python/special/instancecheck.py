class EvenType(type):
    def __instancecheck__(cls, value): return value % 2 == 0
class Even(metaclass=EvenType): pass
print(isinstance(2, Even), isinstance(3, Even), isinstance(None, int | None))
