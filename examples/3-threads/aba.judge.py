def main():
    heap.top = 'A', 0
    heap.below = {'A': 'B', 'B': None}
    stack = linearizable(Stack(), Specification())
    sys_spawn(stack.pop)
    first = stack.pop()
    stack.pop()
    if sys_choose([True, False]):
        stack.push('C')
    for _ in range(sys_choose(range(1, 6))):
        if first:
            stack.push(first)
        first = stack.pop()
    stack.pop()
