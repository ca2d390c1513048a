class M:
    def __enter__(self): pass
    def __exit__(self, *details):
        print('exit')
        raise ValueError('exit')
for fail in (False, True):
    try:
        with M():
            if fail: raise KeyError('body')
    except ValueError as error:
        print(repr(error.__context__))
