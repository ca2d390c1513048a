def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Amount:
    def __int__(self): return 3
    def __float__(self): return 3.5
    def __abs__(self): return 'abs'
    def __round__(self, places='none'): return places
    def __divmod__(self, other): return 'divmod'
    def __rdivmod__(self, other): return 'rdivmod'
class Wrong:
    def __int__(self): return 'x'
    def __float__(self): return 1
a = Amount()
print(int(a), float(a), abs(a), round(a), round(a, 2), divmod(a, 1), divmod(1, a), '%d %.1f' % (a, a))
attempt(lambda: int(Wrong()))
attempt(lambda: float(Wrong()))
