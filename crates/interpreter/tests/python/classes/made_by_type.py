def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

Point = type('Point', (), {'x': 1, 'double': lambda self: self.x * 2})
Sub = type('Sub', (Point,), {'x': 5})
print(Point, Sub().double(), type(Sub), Sub.__name__)
attempt(lambda: type('a', ()))
