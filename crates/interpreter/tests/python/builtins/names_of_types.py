class Outer:
    class Inner: pass
print(type(1), type(None), type({}.keys()), type(len), type(int), Outer.Inner, Outer.Inner.__name__, bool.__mro__, Outer.__bases__, (1).__class__)
print(len, str.upper, len.__name__, [].append.__name__, ..., NotImplemented)
