class M:
    def __enter__(self):
        print('enter')
        return 1, 2
    def __exit__(self, *details): print('exit', details)
with M() as (a, b):
    print(a, b)
with M(): pass
