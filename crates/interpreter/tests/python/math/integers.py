import math

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

print(math.gcd(12, -18), math.gcd(), math.lcm(4, 6, 10), math.lcm(0, 0), math.factorial(22), math.comb(10, 3), math.comb(2, 3), math.perm(5, 2), math.perm(3))
print([math.isqrt(n) for n in (0, 1, 3, 4, 99, 10 ** 40)], math.prod([2, 3], start=2))
attempt(lambda: math.factorial(-1))
attempt(lambda: math.gcd(1.5))
attempt(lambda: math.comb(1, -1))
attempt(lambda: math.isqrt(-1))
