class Cell:
    def __repr__(self): return 'c'
print(len(repr([[Cell()] for _ in range(20000)])))
