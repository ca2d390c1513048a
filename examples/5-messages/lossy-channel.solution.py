def receive(bit, letter):
    if bit == heap.expected:
        heap.got += letter
        heap.expected = 1 - bit
    return bit  # the acknowledgement
