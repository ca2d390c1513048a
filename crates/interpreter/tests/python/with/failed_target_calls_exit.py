class M:
    def __enter__(self): return 1
    def __exit__(self, kind, *rest):
        print(kind.__name__)
        return True
with M() as (a, b):
    print('never')
