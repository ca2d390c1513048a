class Bag:
    def __init__(self, *items): self.items = items
    def __iter__(self): yield from self.items
    def __reversed__(self): return iter('reversed')
bag = Bag(1, 2)
print([(a, b) for a in bag for b in bag], 2 in bag, max(bag), ''.join(reversed(bag)))
