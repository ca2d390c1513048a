a, b = 3 ** 100, -7 ** 30
print(a + b, a - b, a * b)
print(a // b, a % b, divmod(b, a))
print(a & b, a | b, a ^ b, b >> 40, b >> 400)
