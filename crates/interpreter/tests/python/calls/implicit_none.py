def a(): pass
def b(): return
def c(x):
    if x: return 1,
print(a(), b(), c(0), c(1))
