def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Vault:
    __count = 1
    def __init__(self): self.__secret = 2
    def __hidden(self, __arg=3): return __arg
    def reveal(self): return self.__secret, Vault.__count, self.__hidden(), [self.__secret for _ in 'a']
class _Child(Vault):
    def __init__(self):
        super().__init__()
        self.__secret = self.__dunder__ = 4
print(_Child().reveal(), vars(_Child()), Vault._Vault__hidden.__name__)
attempt(lambda: Vault().__secret)
