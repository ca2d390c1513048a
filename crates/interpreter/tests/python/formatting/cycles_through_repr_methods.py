class Node:
    def __init__(self): self.links = []
    def __repr__(self): return f'Node({self.links})'
a, b = Node(), Node()
a.links.append(b)
b.links += [a, 1]
print(a, {'key': [b]})
