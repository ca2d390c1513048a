from collections import Counter
a, b = Counter(x=3, y=1, n=-1), Counter(x=1, y=2, z=1, m=-2)
print(a + b, a - b, a & b, a | b, +a, -a, a <= b, Counter('a') < Counter('aa'), Counter(a=0) == Counter(), a != b)
a += b
a -= Counter(x=9)
print(a)
