def main():
    heap.got, heap.expected = '', 0
    for at, letter in enumerate('xxyxx'):
        send(at, letter)
        assert heap.got == 'xxyxx'[:at + 1]
