# Holds the calls of an object against a sequential specification, while they happen.
#
# A *way* is one explanation of all that has returned: a snapshot of the specification, and the results of the pending
# calls that it has put in order already. When a call returns, each way orders more calls until that one is among
# them, and stays if the result fits. Nothing else of the past is kept.

_MOST_SHOWN = 4


class _History:
    """Only this module's own statements may touch it: threads can switch within a builtin that is written in Python."""

    def __init__(self, specification: object) -> None:
        self.ways = ((_snapshot(specification, ()), ()),)
        # Each is (key, name, args, kwargs), in order of key.
        self.pending = ()


class _Linearizable:
    def __init__(self, implementation: object, specification: object) -> None:
        vars(self).update(__wrapped__=implementation, _class=type(specification), _history=_History(specification))

    def __getattr__(self, name: str) -> object:
        found = getattr(self.__wrapped__, name)
        if not callable(found) or name.startswith('__'):
            return found
        if not hasattr(self._class, name):
            raise AttributeError(f'the specification {self._class.__name__} has no method {name}()')
        return lambda *args, **kwargs: _checked_call(self, name, args, kwargs)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.__wrapped__, name, value)

    def __repr__(self) -> str: return repr(self.__wrapped__)
    def __bool__(self) -> bool: return not hasattr(self._class, '__len__') or len(self) > 0
    def __len__(self) -> int: return _checked_call(self, '__len__', (), {})
    def __contains__(self, item: object) -> bool: return _checked_call(self, '__contains__', (item,), {})
    def __getitem__(self, key: object) -> object: return _checked_call(self, '__getitem__', (key,), {})
    def __setitem__(self, key: object, value: object) -> None: _checked_call(self, '__setitem__', (key, value), {})
    def __delitem__(self, key: object) -> None: _checked_call(self, '__delitem__', (key,), {})


def linearizable(implementation: object, specification: object, /) -> object:
    for given in (implementation, specification):
        if isinstance(given, type):
            raise TypeError(f'linearizable() takes objects: write {given.__name__}(), not {given.__name__}')
    return _Linearizable(implementation, specification)


class _Call:
    def __init__(self, history: _History, row: tuple) -> None:
        self.history, self.row, self.has_begun = history, row, False


def _checked_call(monitor: _Linearizable, name: str, args: tuple, kwargs: dict) -> object:
    """The call counts as begun only once the thread passes its first switch point, and the host sees to that. Until
    then no other thread can tell, and the shorter a call, the fewer orders can excuse it."""
    method = getattr(monitor.__wrapped__, name)
    if _is_in_property():
        return method(*args, **kwargs)
    # Otherwise no call could ever lie between two of this thread's.
    _access()
    call = _Call(monitor._history, (_thread_id() << 16, name, args, (*kwargs.items(),)))
    if not _is_preemptible():
        _begin_call(call)
    try:
        result = method(*args, **kwargs)
    except Exception as error:
        _end(call, error, True)
        raise
    if type(result).__name__ == 'coroutine':
        return _awaited_call(call, result)
    _end(call, result, False)
    return result


async def _awaited_call(call: _Call, coroutine: object) -> object:
    _begin_call(call)
    try:
        result = await coroutine
    except Exception as error:
        _end(call, error, True)
        raise
    _end(call, result, False)
    return result


def _add_to_pending(call: _Call) -> None:
    history, key = call.history, call.row[0]
    # A thread's tasks and handlers may have several under way.
    while key in [other[0] for other in history.pending]:
        key += 1
    call.row, call.has_begun = (key, *call.row[1:]), True
    history.pending = _in_order(history.pending + (call.row,))


def _end(call: _Call, result: object, raises: bool) -> None:
    _begin_call(call)
    history, row = call.history, call.row
    _mark_end(call, result, raises)
    work = _explain, history.ways, history.pending, row, result, raises
    # On the side it leaves a store buffer alone. What cannot be done there is done again, to make its calls or to fail.
    ways, allowed = _on_the_side(*work) or _masked(*work)
    if not ways and raises:
        _fail(result)
    elif not ways:
        _not_linearizable(call, result, _masked(_texts_of, allowed))
    history.ways, history.pending = ways, (*[other for other in history.pending if other[0] != row[0]],)


def _explain(ways: tuple, pending: tuple, call: tuple, result: object, raises: bool) -> tuple:
    """The ways that explain the result, and what the others give."""
    seen, fitting, allowed = list(ways), [], []
    for state, decided in seen:
        if outcome := [row for row in decided if row[0] == call[0]]:
            _, raised, snapshot = outcome[0]
            expected = _copy_from(snapshot)
            if raised == raises and (isinstance(result, expected) if raises else expected == result):
                way = state, tuple([row for row in decided if row[0] != call[0]])
                if way not in fitting:
                    fitting.append(way)
            elif (raised, snapshot) not in allowed:
                allowed.append((raised, snapshot))
        else:
            keys = [row[0] for row in decided]
            for other in pending:
                if other[0] not in keys and (way := _ordered_next(state, decided, other)) not in seen:
                    seen.append(way)
    if len(fitting) > 1:
        fitting.sort(key=_rank)
    return tuple(fitting), allowed


def _in_order(rows: tuple) -> tuple:
    return tuple(sorted(rows))


def _rank(way: tuple) -> tuple:
    return way[0][0], [(key, raised, snapshot[0]) for key, raised, snapshot in way[1]]


def _ordered_next(state: tuple, decided: tuple, call: tuple) -> tuple:
    key, name, args, kwargs = call
    specification, raised = _copy_from(state), False
    try:
        result = getattr(specification, name)(*args, **dict(kwargs))
    except (NameError, TypeError, AttributeError) as mistake:
        _fail(mistake)
    except Exception as error:
        result, raised = type(error), True
    known = state, args, kwargs
    return _snapshot(specification, known), _in_order(decided + ((key, raised, _snapshot(result, known)),))


def _texts_of(allowed: list) -> str:
    texts = sorted({_copy_from(it).__name__ if raised else _text_of(_copy_from(it)) for raised, it in allowed})
    return ' or '.join(texts[:_MOST_SHOWN] + ['…'] * (len(texts) > _MOST_SHOWN))
