LOCK_SH, LOCK_EX, LOCK_NB, LOCK_UN = 1, 2, 4, 8


def flock(fd: object, operation: int, /) -> None:
    descriptor, kind = _descriptor_of(fd), _index(operation) & ~LOCK_NB
    if kind not in (LOCK_SH, LOCK_EX, LOCK_UN):
        _checked(-22)
    held = _checked(_examine(descriptor))[2]
    # To change its kind, Linux first lets go of the lock.
    if held in (0, kind) or operation & LOCK_NB or _flock(descriptor, kind, True):
        _checked(_flock(descriptor, kind, bool(operation & LOCK_NB)))
