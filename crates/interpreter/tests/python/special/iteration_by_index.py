class Squares:
    def __len__(self): return 3
    def __getitem__(self, i):
        if i >= 3: raise IndexError
        return i * i
print(list(Squares()), 4 in Squares(), 5 in Squares(), list(reversed(Squares())))
