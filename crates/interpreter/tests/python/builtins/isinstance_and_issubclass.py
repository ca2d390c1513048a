def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Base: pass
class Child(Base): pass
print(isinstance(Child(), Base), isinstance(Base(), Child), isinstance(1, (str, (float, int))), isinstance(1, ()), isinstance(int, type))
print(issubclass(bool, int), issubclass(Child, (int, Base)), issubclass(Base, object))
attempt(lambda: isinstance(1, 1))
attempt(lambda: issubclass(1, int))
attempt(lambda: issubclass(int, 1))
