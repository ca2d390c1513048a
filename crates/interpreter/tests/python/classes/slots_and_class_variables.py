from dataclasses import dataclass, field


def attempt(action):
    try:
        print(action())
    except (AttributeError, TypeError, ValueError) as error:
        print(repr(error))


def make(*bases, **namespace):
    return type('C', bases, namespace)


attempt(lambda: make(__slots__=('x',), x=1))
attempt(lambda: make(__slots__='name', name=lambda self: 1))
attempt(lambda: make(__slots__=['__x'], _C__x=1))
attempt(lambda: make(__slots__={'x': 'doc'}, x=property()))
attempt(lambda: make(__slots__=(1,)))
attempt(lambda: make(__slots__=('a b',)))
attempt(lambda: make(tuple, __slots__=('x',)))
attempt(lambda: make(make(__slots__=('x',)), make(__slots__=('y',))))
attempt(lambda: make(__slots__=('x', 'x', '__weakref__', '__doc__')).x)

hiding = make(make(x=1, __slots__=()), __slots__=('x',))()
attempt(lambda: hiding.x)
hiding.x = 2
print(hiding.x)
del hiding.x
print(hasattr(hiding, 'x'), hasattr(type(hiding), 'x'))

hidden = make(make(__slots__=('x',)), __slots__=(), x=1)()
attempt(lambda: setattr(hidden, 'x', 2))

late = make(__slots__={'x'})
attempt(lambda: setattr(late(), 'y', 2))
late.x = 5
attempt(lambda: setattr(late(), 'x', 2))

roomy = make(__slots__=('x', '__dict__'))()
roomy.y = 1
print(vars(roomy))


@dataclass(slots=True)
class Point:
    x: int = 1
    y: int = field(default=2, init=False)


@dataclass
class Pair:
    __slots__ = ('a',)
    a: int


print(Point(), Point.x, Point.__slots__, Pair(1))
attempt(Pair)
