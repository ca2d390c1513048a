def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(round(15, -1), round(25, -1), round(-25, -1), round(1249, -2), round(7, 3), round(7, -30), round(number=55, ndigits=-1))
print(round(25.0, -1), round(25.1, -1), round(-4.0, -1), round(1234.5, -400))
attempt(lambda: round(1.7e308, -308))
attempt(lambda: round('1'))
attempt(lambda: round(1.5, 1.0))
