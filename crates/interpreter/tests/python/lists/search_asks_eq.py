class Even:
    def __eq__(self, other):
        print('asked', other)
        return other % 2 == 0
items = [1, 2, 3, 4]
print(Even() in items, items.index(Even()), items.count(Even()))
items.remove(Even())
print(items)
