import threading

class Node:
    def __init__(self, value, next=None):
        self.value = value
        self.next = next

class Stack:
    def __init__(self):
        self.top = None

    def cas(self, old, new):
        with atomic():
            if self.top is old:
                self.top = new
                return True
            return False

    def push(self, node):
        while True:
            old = self.top
            node.next = old
            if self.cas(old, node):
                return

    def pop(self):
        while True:
            old = self.top
            if old is None:
                return None
            new = old.next
            if self.cas(old, new):
                return old

s = Stack()
for v in 'CBA':
    s.push(Node(v))
taken = []

def slow():
    taken.append(s.pop())

def fast():
    a = s.pop()
    b = s.pop()
    taken.append(b)
    s.push(a)

t1 = threading.Thread(target=slow)
t2 = threading.Thread(target=fast)
t1.start(); t2.start()
t1.join(); t2.join()
assert s.top not in taken, 'a popped node is on the stack'
