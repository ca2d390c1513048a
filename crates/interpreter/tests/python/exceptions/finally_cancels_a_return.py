def f():
    for i in range(3):
        for j in range(2):
            try: return i
            finally:
                if i == 0: continue
                if i == 1: break
    return 'fell off'
print(f())
