def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(['ab'.center(5), 'a'.center(4, '*'), '中'.ljust(3, '.'), 'a'.rjust(3), 'abc'.center(-1), '-7'.zfill(4), '7'.zfill(3), ''.zfill(2)])
attempt(lambda: 'a'.center(3, 'ab'))
