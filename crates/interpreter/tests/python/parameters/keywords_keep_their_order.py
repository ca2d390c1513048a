def f(**keywords): return list(keywords.items())
print(f(z=1, a=2, m=3), f(**{'b': 1}, a=2, **{'c': 3}))
