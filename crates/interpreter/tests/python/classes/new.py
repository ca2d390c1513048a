class Single:
    instance = None
    def __new__(cls, n):
        if cls.instance is None: cls.instance = super().__new__(cls)
        return cls.instance
    def __init__(self, n): self.n = n
class Other:
    def __new__(cls): return 5
    def __init__(self): print('never')
print(Single(1) is Single(2), Single.instance.n, Other())
