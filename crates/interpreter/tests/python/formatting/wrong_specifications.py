def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


for value, spec in [('a', 'd'), (1, 's'), (1.5, 'd'), (1, '.2'), ('a', '+'), ('a', '=5'), (1, '5.'), (1, 'abc'), (None, '5'), ([1], '>5')]:
    attempt(lambda: format(value, spec))
