def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print('lock'.startswith('lo'), 'lock'.endswith(('x', 'ck')), 'lock'.startswith('c', 2), 'lock'.endswith('o', 0, 2), 'a'.startswith(()))
print('sys_fork'.removeprefix('sys_'), 'a.py'.removesuffix('.py'), 'a.py'.removesuffix('.rs'), ''.startswith('', 1))
attempt(lambda: 'a'.startswith(['a']))
