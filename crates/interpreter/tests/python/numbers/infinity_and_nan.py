def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


inf, nan = float('inf'), float('nan')
print(inf, -inf, nan, inf - inf, 1e308 * 10, nan == nan, nan < 1, inf > 10 ** 400, 1 % inf, -1 % inf, inf // 1)
attempt(lambda: int(inf))
attempt(lambda: int(nan))
attempt(lambda: round(inf))
