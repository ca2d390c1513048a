def f():
    try: raise KeyError('first')
    finally: raise ValueError('second')
try:
    f()
except ValueError as error:
    print(error, repr(error.__context__), error.__cause__)
