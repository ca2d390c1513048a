class Point:
    __match_args__ = ('x', 'y')
    def __init__(self, x, y): self.x, self.y = x, y
for value in (Point(0, 0), Point(0, 2), Point(Point(1, 2), 3), Point(5, 5), 3):
    match value:
        case Point(0, 0): print('origin')
        case Point(0, y=y): print('axis', y)
        case Point(Point(a, b)): print('nested', a, b)
        case Point(z=z): print('never')
        case Point(): print('point')
