def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


for template, values in [('%s %s', (1,)), ('%s', (1, 2)), ('a', 1), ('%d', 'a'), ('%x', 1.5), ('%f', 'a'), ('%y', 1), ('%', 1), ('%c', 'ab')]:
    attempt(lambda: template % values)
