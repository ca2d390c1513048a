TimeoutError = TimeoutError


class CancelledError(BaseException):
    pass


class InvalidStateError(Exception):
    pass


__lacks__ = 'BrokenBarrierError IncompleteReadError LimitOverrunError SendfileNotAvailableError'
