import random

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

random.seed(1)
attempt(lambda: random.choice([]))
attempt(lambda: random.choice({1}))
attempt(lambda: random.randrange(0))
attempt(lambda: random.randint(3, 1))
attempt(lambda: random.randrange(1, 5, 0))
attempt(lambda: random.randrange(1.5))
attempt(lambda: random.sample([1], 2))
attempt(lambda: random.sample({1}, 1))
attempt(lambda: random.choices([1, 2], [1]))
attempt(lambda: random.choices([1], [0]))
attempt(lambda: random.getrandbits(-1))
