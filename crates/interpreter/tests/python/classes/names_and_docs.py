class Outer:
    """Outer's text."""
    class Inner:
        def m(self): pass
def f():
    class Local: pass
    return Local
print(Outer.__doc__, Outer.Inner.__doc__, Outer.Inner, Outer.Inner.m.__qualname__, f(), Outer().__class__.__name__, Outer.__module__)
print(int.__name__, int.__qualname__, hasattr(Outer(), '__name__'), hasattr(Outer(), '__qualname__'))
