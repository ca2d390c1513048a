def inner():
    got = yield 1
    print('inner got', got)
    return 'result'
def outer():
    print((yield from inner()))
    print((yield from [2, 3]))
it = outer()
print(next(it), it.send('x'), list(it))
