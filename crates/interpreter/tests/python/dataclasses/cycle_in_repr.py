from dataclasses import dataclass
@dataclass
class Node:
    value: int
    next: 'Node | None' = None
a = Node(1, Node(2))
a.next.next = a
print(a)
