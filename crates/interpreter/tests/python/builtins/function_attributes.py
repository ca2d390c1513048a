def scale(x, by=2, *, offset=0):
    """Multiplies."""
print(scale.__name__, scale.__qualname__, scale.__doc__, scale.__defaults__, scale.__module__, scale.__dict__, (lambda: 0).__defaults__)
