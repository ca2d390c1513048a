import math

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

for x in (2.5, -2.5, 3, True, 1e20, -0.0):
    print(math.floor(x), math.ceil(x), math.trunc(x), math.fabs(x), math.modf(x))
attempt(lambda: math.floor(math.inf))
attempt(lambda: math.ceil(math.nan))
attempt(lambda: math.floor('1'))
