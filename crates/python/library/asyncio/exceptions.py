TimeoutError = TimeoutError


class CancelledError(BaseException):
    pass


class InvalidStateError(Exception):
    pass


class BrokenBarrierError(RuntimeError):
    pass


__lacks__ = 'IncompleteReadError LimitOverrunError SendfileNotAvailableError'
