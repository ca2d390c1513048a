def inner():
    try:
        yield 1
    except KeyError:
        yield 'inner caught'
    finally:
        print('inner done')
def outer(source):
    try:
        yield from source
    except KeyError:
        yield 'outer caught'
    finally:
        print('outer done')
for source in (inner(), [1, 2]):
    it = outer(source)
    print(next(it), it.throw(KeyError()))
    it.close()
