MESSAGE = 'abc'

def receive(bit, letter):
    heap.got += letter
    return bit  # the acknowledgement

def arrives():
    fate = sys_choose(['arrives', 'lost'])
    return fate == 'arrives'

def send(at, letter):
    bit = at % 2
    while True:  # again after a timeout
        if arrives():
            answer = receive(bit, letter)
            assert len(heap.got) <= at + 1
            if arrives() and answer == bit:
                return

def main():
    heap.got = ''
    heap.expected = 0  # not used yet
    for at, letter in enumerate(MESSAGE):
        send(at, letter)
    assert heap.got == MESSAGE
