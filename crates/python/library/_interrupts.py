# The builtins of a program with traps, and what runs a handler, be it a trap's or a signal's.


def _default_int_handler(signal: int, frame: None, /) -> None:
    raise KeyboardInterrupt


# A function for each signal that is handled, and 1 for each that is ignored.
_handlers = {2: _default_int_handler, 13: 1, 25: 1}
# By the id of their thread.
_traps = {}


def sys_trap(handler: Callable, /) -> None:
    _require_function('sys_trap', handler)
    _set_trap()
    _traps[_thread_id()] = handler


class interrupts_off:
    def __enter__(self) -> None:
        _interrupt()
        _mask_traps(True)

    def __exit__(self, *error: object) -> None:
        _mask_traps(False)


def _spring_trap() -> None:
    handler = _traps.pop(_thread_id())
    _mask_traps(True)
    try:
        handler()
    finally:
        _mask_traps(False)


def _run_handlers(signals: int) -> None:
    signal = (signals & -signals).bit_length() - 1
    try:
        if callable(handler := _handlers.get(signal)):
            handler(signal, None)
    finally:
        if rest := signals ^ 1 << signal:
            _run_handlers(rest)


def _interrupted(signals: int, masks: int, call: Callable | None = None, *args: object) -> object:
    """See `Reply::Interrupted`. There is no call where the thread stood before an access."""
    has_returned = False
    try:
        _run_handlers(signals) if signals else _spring_trap()
        has_returned = True
    finally:
        for _ in range(masks):
            _mask(True)
        # An exception leaves no `with` block with its lock held, and no thread in a queue.
        if not has_returned and call is _release:
            _masked(call, *args)
        elif not has_returned and call is _sleep:
            _masked(_sleep, args[0], True, 'event')
    if call is not None and not (call is _pause and signals):
        return call(*args)


def _inherit_signals() -> None:
    """What CPython does as it starts, after an exec."""
    for signal, disposition in ((2, 2), (13, 1), (25, 1)):
        if _masked(_set_disposition, signal, disposition) and signal == 2:
            _handlers[signal] = 1
            _masked(_set_disposition, signal, 1)
