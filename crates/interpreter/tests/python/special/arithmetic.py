class N: pass
for name in 'add sub mul matmul truediv floordiv mod pow lshift rshift and or xor divmod'.split():
    setattr(N, f'__{name}__', lambda self, other, name=name: name)
    setattr(N, f'__r{name}__', lambda self, other, name=name: 'r' + name)
n = N()
print(n + 1, n - 1, n * 1, n @ 1, n / 1, n // 1, n % 1, n ** 1, n << 1, n >> 1, n & 1, n | 1, n ^ 1, divmod(n, 1), pow(n, 2))
print(1 + n, 1 - n, [1] * n, 1 @ n, 1 / n, 1 // n, 1 % n, 1 ** n, 1 << n, 1 >> n, 1 & n, 1 | n, 1 ^ n, divmod(1, n), 'a' + n)
