registry = {}
def register(cls):
    registry[cls.__name__] = cls
    cls.registered = True
    return cls
@register
class A: pass
@lambda cls: cls()
class single: value = 3
print(list(registry), A.registered, single.value)
