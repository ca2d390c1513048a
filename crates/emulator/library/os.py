from _kernel import _close as close, _interrupt, _own, _read as read, _reap, _write_all as write
from _kernel import sys_exit as _exit, sys_fork as fork, sys_getpid as getpid, sys_pipe as _pipe

WNOHANG = 1
EX_OK = 0


def pipe() -> tuple:
    return _pipe()


def getppid() -> int:
    _interrupt()
    return _own(_load())['parent']


def waitpid(pid: int, options: int, /) -> tuple:
    if options not in (0, WNOHANG):
        raise OSError(22, 'Invalid argument')
    # There is one process group.
    child, status = _reap(_index(pid) or -1, options == WNOHANG)
    return child, status << 8


def wait() -> tuple:
    return waitpid(-1, 0)


def WIFEXITED(status: int) -> bool:
    return status & 0x7F == 0


def WEXITSTATUS(status: int) -> int:
    return status >> 8 & 0xFF


waitstatus_to_exitcode = WEXITSTATUS
