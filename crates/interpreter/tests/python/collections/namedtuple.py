from collections import namedtuple
P = namedtuple('P', 'x, y')
p = P(1, y=2)
x, y = p
print(p, p.x, p[1], p == (1, 2), p._replace(x=5), p._asdict(), P._make('ab'), P._fields, p + (3,), {p: 1}[1, 2], P, P.__doc__, '%s %s' % p)
match p:
    case P(a, b): print(a, b)
