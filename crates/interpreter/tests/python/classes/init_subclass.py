def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Plugin:
    known = []
    def __init_subclass__(cls, tag='none', **rest):
        super().__init_subclass__(**rest)
        Plugin.known.append((cls.__name__, tag))
class A(Plugin, tag='a'): pass
class B(A): pass
print(Plugin.known)
attempt(lambda: type('C', (Plugin,), {}, other=1))
