from mosaic import sys_exit as _exit, sys_fork as fork, sys_getpid as getpid

WNOHANG = 1
EX_OK = 0
_PIPE_BUF = 4096


def pipe() -> tuple:
    return sys_pipe()


def close(fd: int) -> None:
    _checked(_close(_index(fd)))


def read(fd: int, length: int, /) -> bytes:
    if _index(length) < 0:
        raise OSError(22, 'Invalid argument')
    return _checked(_read(_index(fd), _index(length)))


def write(fd: int, data: bytes, /) -> int:
    if not isinstance(data, bytes):
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    # A write that could fit is never split.
    written = _checked(_write_pipe(_index(fd), data, len(data) if len(data) <= _PIPE_BUF else 1))
    if written is None:
        return len(data)
    while written < len(data):
        written += _checked(_write_pipe(_index(fd), data[written:], 1))
    return written


def getppid() -> int:
    _interrupt()
    return _parent_id()


def waitpid(pid: int, options: int, /) -> tuple:
    if options not in (0, WNOHANG):
        raise OSError(22, 'Invalid argument')
    # There is one process group.
    child, status = _checked(_wait_for_child(_index(pid) or -1, options == WNOHANG))
    return child, status << 8


def wait() -> tuple:
    return waitpid(-1, 0)


def WIFEXITED(status: int) -> bool:
    return status & 0x7F == 0


def WEXITSTATUS(status: int) -> int:
    return status >> 8 & 0xFF


waitstatus_to_exitcode = WEXITSTATUS
