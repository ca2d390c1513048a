def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print('%(a)s %(b)03d %(a)r' % {'a': 'x', 'b': 7}, 'none' % {'a': 1}, '%s' % {'a': 1})
attempt(lambda: '%(a)s' % {})
attempt(lambda: '%(a)s' % (1,))
