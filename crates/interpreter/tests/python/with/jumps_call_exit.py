class M:
    def __enter__(self): pass
    def __exit__(self, *details):
        print('exit', details)
        return True
def f():
    for i in range(3):
        with M():
            if i == 0: continue
            break
    with M():
        for x in 'ab':
            with M(): return x
print(f())
