from functools import wraps
def traced(f):
    @wraps(f)
    def wrapper(*args): return 'traced', f(*args)
    return wrapper
def plain(x):
    """Text."""
    return x
plain.tag = 1
f = traced(plain)
print(f(1), f.__name__, f.__doc__, f.__wrapped__ is plain, f.tag, traced(len).__name__)
