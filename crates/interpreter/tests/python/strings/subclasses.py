class Name(str):
    def __new__(cls, text): return super().__new__(cls, text.title())
    def shout(self): return self.upper() + '!'
name = Name('ada')
print(name, repr(name), name.shout(), name[1:], len(name), name == 'Ada', {'Ada': 1}[name], '-'.join([name, name]), 'xAda'.find(name), type(str(name)))
