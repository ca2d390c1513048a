def replace_top(seen, node):
    return swap_if(seen, (node, 0))

def swap_if(old, new):  # one instruction
    if heap.top != old:
        return False
    heap.top = new
    return True

class Stack:
    def push(self, node):
        while True:
            seen = heap.top
            heap.below[node] = seen[0]
            sys_sched()
            if replace_top(seen, node):
                return

    def pop(self):
        while (seen := heap.top)[0]:
            below = heap.below[seen[0]]
            sys_sched()
            if replace_top(seen, below):
                return seen[0]

class Specification:
    def __init__(self):
        self.nodes = ['B', 'A']

    def push(self, node):
        self.nodes.append(node)

    def pop(self):
        if self.nodes:
            return self.nodes.pop()

def main():
    heap.top = 'A', 0  # and a spare number
    heap.below = {'A': 'B', 'B': None}
    stack = linearizable(
        Stack(), Specification())
    sys_spawn(stack.pop)
    first = stack.pop()
    stack.pop()
    stack.push(first)
    stack.pop()
