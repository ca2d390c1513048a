def main():
    heap.got, heap.expected = '', 0
    for at, letter in enumerate('xxyxx'):
        send(at % 2, letter)
        assert heap.got == 'xxyxx'[:at + 1]

@invariant
def nothing_twice():
    return 'xxyxx'.startswith(heap.got)
