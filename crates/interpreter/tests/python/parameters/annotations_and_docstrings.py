def f(a: int, b: 'text' = 2, *c: float, d: list[int] = None, **e: dict[str, int]) -> int | None:
    """Adds."""
    total: int = a + b
    unset: str
    return total
count: int = 3
print(f(1), f.__doc__, f.__name__, count, (lambda: 0).__doc__)
