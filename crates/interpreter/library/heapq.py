# Items move as they do in CPython, since programs print their heaps and ties depend on it.


def _rise(heap: list, place: int, top: int) -> None:
    while place > top and heap[place] < heap[(place - 1) // 2]:
        parent = (place - 1) // 2
        heap[place], heap[parent] = heap[parent], heap[place]
        place = parent


def _settle(heap: list, top: int) -> None:
    """Sinks the item at `top` to a leaf along the smaller children, and lets it rise from there."""
    place = top
    while (child := 2 * place + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[place], heap[child] = heap[child], heap[place]
        place = child
    _rise(heap, place, top)


def _list_of(heap: list, caller: str) -> list:
    if not isinstance(heap, list):
        raise TypeError(f'{caller} must be list, not {type(heap).__name__}')
    return _plain(heap)


def heapify(heap: list, /) -> None:
    heap = _list_of(heap, 'heapify() argument')
    for place in range(len(heap) // 2)[::-1]:
        _settle(heap, place)


def heappush(heap: list, item: object, /) -> None:
    heap = _list_of(heap, 'heappush() argument 1')
    heap.append(item)
    _rise(heap, len(heap) - 1, 0)


def heapreplace(heap: list, item: object, /) -> object:
    heap = _list_of(heap, 'heapreplace() argument 1')
    if not heap:
        raise IndexError('index out of range')
    item, heap[0] = heap[0], item
    _settle(heap, 0)
    return item


def heappop(heap: list, /) -> object:
    heap = _list_of(heap, 'heappop() argument')
    if not heap:
        raise IndexError('index out of range')
    return heap.pop() if len(heap) == 1 else heapreplace(heap, heap.pop())


def heappushpop(heap: list, item: object, /) -> object:
    return heapreplace(heap, item) if _list_of(heap, 'heappushpop() argument 1') and heap[0] < item else item


def nsmallest(n: int, iterable: Iterable, key: Callable = None) -> list:
    return sorted(iterable, key=key)[:n] if n > 0 else []


def nlargest(n: int, iterable: Iterable, key: Callable = None) -> list:
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


def _front(items: Iterator, key: Callable | None) -> list:
    for item in items:
        return [(item if key is None else key(item), item, items)]
    return []


def merge(*iterables: Iterable, key: Callable = None, reverse: bool = False) -> Iterator:
    fronts = [front for iterable in iterables for front in _front(iter(iterable), key)]
    while fronts:
        place = (max if reverse else min)(range(len(fronts)), key=lambda place: fronts[place][0])
        yield fronts[place][1]
        fronts[place:place + 1] = _front(fronts[place][2], key)


__lacks__ = '__about__'
