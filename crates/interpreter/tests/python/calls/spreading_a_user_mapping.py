def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Settings:
    def keys(self): return ['a', 'b']
    def __getitem__(self, key): return key * 2
print(dict(**Settings()), {**Settings(), 'a': 0})
attempt(lambda: {**[1]})
