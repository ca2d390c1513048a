def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(float('1.5'), float(' -2e3 '), float('.5'), float('5.'), float('1_0.0'), float('-Infinity'), float('NaN'), float('1e999'), float())
for source in ('', 'one', '1_.0', '1,5', None, 10 ** 400):
    attempt(lambda: float(source))
