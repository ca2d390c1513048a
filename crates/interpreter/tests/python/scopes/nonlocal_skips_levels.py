def a(x):
    def b():
        def c():
            nonlocal x
            x *= 2
        c()
    b()
    return x
print(a(21))
