for cls in (ZeroDivisionError, KeyError, UnboundLocalError, RecursionError, TimeoutError, BrokenPipeError, UnicodeDecodeError, SystemExit, IOError):
    print(cls, [base.__name__ for base in cls.__mro__[1:]])
