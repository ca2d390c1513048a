# What `queue` and `_locked_queue` have in common.


class Empty(Exception):
    pass


class Full(Exception):
    __module__ = 'queue'


def _may_give_up(block: bool, timeout: float | None) -> bool:
    """Any time may pass between two steps, so waiting for a while is the same as trying once, a while later."""
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    return not block or timeout is not None


class _Base:
    def __deepcopy__(self, memo: dict) -> None:
        raise TypeError("cannot pickle '_thread.lock' object")

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __repr__(self) -> str:
        return f'<{type(self).__name__} {list(getattr(self, "queue", ()))!r}>'

    def put_nowait(self, item: object) -> None:
        return self.put(item, block=False)

    def get_nowait(self) -> object:
        return self.get(block=False)


__lacks__ = 'deque threading time types'
