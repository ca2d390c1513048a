MESSAGE = 'abc'

def receive(bit, letter):
    heap.got += letter
    return bit  # the acknowledgement

def arrives():
    fate = sys_choose(['arrives', 'lost'])
    return fate == 'arrives'

def send(bit, letter):
    while True:  # again after a timeout
        if arrives():
            answer = receive(bit, letter)
            if arrives() and answer == bit:
                return

def main():
    heap.got = ''
    heap.expected = 0  # not used yet
    for at, letter in enumerate(MESSAGE):
        send(at % 2, letter)
    assert heap.got == MESSAGE

@invariant
def nothing_twice():
    return MESSAGE.startswith(heap.got)
