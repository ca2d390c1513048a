from contextlib import ExitStack, contextmanager, suppress
@contextmanager
def held(n):
    try: yield n
    finally: print('release', n)
with ExitStack() as stack:
    stack.enter_context(suppress(ZeroDivisionError))
    print([stack.enter_context(held(n)) for n in range(2)])
    stack.callback(lambda: 1 / 0)
    stack.callback(print, 'callback', end='!\n')
    raise KeyError
with ExitStack() as stack:
    stack.callback(print, 'later')
    kept = stack.pop_all()
print('left')
kept.close()
