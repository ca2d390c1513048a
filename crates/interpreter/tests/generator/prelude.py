fuel = 80
kept = []


def tick():
    global fuel
    fuel -= 1
    return fuel > 0


def t(value):
    print('t', repr(value))
    return value


def keep(generator):
    # CPython would finalise a dropped generator, and Tessera would not.
    kept.append(generator)
    return generator


def kind(error):
    # In a comprehension, an unset local of the function is an UnboundLocalError, as it is from CPython 3.12 on.
    return NameError if isinstance(error, NameError) else type(error)


class Oops(Exception):
    pass


class Manager:
    def __init__(self, value):
        self.value = value

    def __enter__(self):
        print('enter', self.value)
        return self.value

    def __exit__(self, cls, error, traceback):
        print('exit', self.value, kind(error))
        return self.value % 2


class V:
    __match_args__ = ('n',)

    def __init__(self, n):
        self.n = n

    def __repr__(self):
        return f'V({self.n})'

    def __eq__(self, other):
        print('eq', self, other)
        return self.n == other.n if isinstance(other, V) else NotImplemented

    def __lt__(self, other):
        print('lt', self, other)
        return self.n < other.n if isinstance(other, V) else NotImplemented

    def __add__(self, other):
        return V(t(self.n + other)) if isinstance(other, int) else NotImplemented

    def __radd__(self, other):
        return V(t(-self.n))

    def __bool__(self):
        return t(self.n % 2 == 1)

    def __index__(self):
        return self.n % 3

    def __iter__(self):
        return map(t, range(self.n % 4))

    @property
    def p(self):
        return t(self.n)

    @p.setter
    def p(self, n):
        self.n = t(n)


a, b, c, s, xs, ys, d, v = 1, 2, 3, 'ab', [3, 1, 2], [], {1: 2}, V(1)
