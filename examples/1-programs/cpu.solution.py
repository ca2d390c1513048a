PROGRAM = [
    ('load', 0),
    ('add', 1),
    ('call', 'write'),
    ('call', 'exit'),
]
