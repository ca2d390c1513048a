class Stack(list):
    def __init__(self, *items): super().__init__(items)
    def __getitem__(self, key): return ('item', super().__getitem__(key))
stack = Stack(1, 2)
stack.append(3)
stack += [4]
print(stack, stack[0], len(stack), list(stack), type(stack).__name__, type(stack + [5]).__name__, [0] + stack, stack == [1, 2, 3, 4])
