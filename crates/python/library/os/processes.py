from mosaic import sys_exit as _exit, sys_fork as fork, sys_getpid as getpid

WNOHANG, WUNTRACED, WCONTINUED = 1, 2, 8
EX_OK = 0


def cpu_count() -> int:
    # The fewest with which a pool's workers can overtake each other.
    return 2


def getppid() -> int:
    _interrupt()
    return _parent_id()


def waitpid(pid: int, options: int, /) -> tuple:
    _checked(-22 if _index(options) & ~(WNOHANG | WUNTRACED | WCONTINUED) else 0)
    # There is one process group.
    return _checked(_wait_for_child(_index(pid) or -1, options))


def wait() -> tuple:
    return waitpid(-1, 0)


def WIFEXITED(status: int) -> bool: return status & 0x7F == 0
def WIFSIGNALED(status: int) -> bool: return status & 0x7F not in (0, 0x7F)
def WIFSTOPPED(status: int) -> bool: return status & 0xFF == 0x7F
def WIFCONTINUED(status: int) -> bool: return status == 0xFFFF
def WCOREDUMP(status: int, /) -> bool: return status & 0x80 != 0
def WEXITSTATUS(status: int) -> int: return status >> 8 & 0xFF
def WTERMSIG(status: int) -> int: return status & 0x7F
def WSTOPSIG(status: int) -> int: return status >> 8 & 0xFF


def waitstatus_to_exitcode(status: int) -> int:
    if status & 0x7F == 0x7F:
        raise ValueError(f'process stopped by delivery of signal {WSTOPSIG(status)}')
    return _exit_code(status)


def kill(pid: int, signal: int, /) -> None:
    if _index(pid) < 0:
        _unsupported('process groups')
    _checked(_kill(_index(pid) or None, _signal_number(signal), True))


def abort() -> None:
    _masked(_set_disposition, 6, 0)
    _masked(_change_mask, 1, 1 << 6)
    kill(getpid(), 6)


def execv(path: str, argv: list, /) -> None: _replace_with(path, argv, False)
def execvp(file: str, args: list) -> None: _replace_with(file, args, True)
def execl(file: str, *args: str) -> None: _replace_with(file, args, False)
def execlp(file: str, *args: str) -> None: _replace_with(file, args, True)
