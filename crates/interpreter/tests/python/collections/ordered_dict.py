from collections import OrderedDict

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

d = OrderedDict.fromkeys('abcd', 0)
d.move_to_end('a'); d.move_to_end('c', last=False)
print(d, list(reversed(d)), d.popitem(), d.popitem(last=False), d.copy(), OrderedDict())
print(OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1), OrderedDict(a=1, b=2) == {'b': 2, 'a': 1}, d | {'z': 1})
attempt(lambda: OrderedDict().popitem())
attempt(lambda: d.move_to_end('q'))
