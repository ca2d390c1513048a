import math

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

attempt(lambda: math.sqrt(-1))
attempt(lambda: math.log(0))
attempt(lambda: math.log(2, 1))
attempt(lambda: math.exp(1000))
attempt(lambda: math.pow(0, -1))
attempt(lambda: math.pow(-1, 0.5))
attempt(lambda: math.sin(math.inf))
attempt(lambda: math.sqrt(math.inf))
attempt(lambda: math.sqrt(math.nan))
attempt(lambda: math.sqrt('4'))
