def f(): return 1, 1.0, True, 0, 0.0, -0.0, False, (1,), (1.0,), (True,), '', b''
print(f())
