def _boundary(items: Sequence, low: int, high: int | None, key: Callable | None, is_before: Callable) -> int:
    if low < 0:
        raise ValueError('lo must be non-negative')
    if high is None:
        high = len(items)
    while low < high:
        middle = (low + high) // 2
        if is_before(items[middle] if key is None else key(items[middle])):
            low = middle + 1
        else:
            high = middle
    return low


def bisect_left(a: Sequence, x: object, lo: int = 0, hi: int = None, *, key: Callable = None) -> int:
    return _boundary(a, lo, hi, key, lambda item: item < x)


def bisect_right(a: Sequence, x: object, lo: int = 0, hi: int = None, *, key: Callable = None) -> int:
    return _boundary(a, lo, hi, key, lambda item: not x < item)


def insort_left(a: list, x: object, lo: int = 0, hi: int = None, *, key: Callable = None) -> None:
    a.insert(bisect_left(a, x if key is None else key(x), lo, hi, key=key), x)


def insort_right(a: list, x: object, lo: int = 0, hi: int = None, *, key: Callable = None) -> None:
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)


bisect = bisect_right
insort = insort_right


__lacks__ = ''
