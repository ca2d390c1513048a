def f():
    for n in range(3):
        try:
            print(1, [6 // (x - n) for x in (1, 5)])
        except ZeroDivisionError:
            print('caught', n)
f()
