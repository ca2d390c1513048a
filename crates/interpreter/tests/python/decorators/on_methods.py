def traced(method):
    def wrapper(self, *args, **keywords):
        print('call', method.__name__, args, keywords)
        return method(self, *args, **keywords)
    return wrapper
class C:
    @traced
    def add(self, a, b): return a + b
    @classmethod
    @traced
    def name(cls): return cls.__name__
print(C().add(1, b=2), C.name())
