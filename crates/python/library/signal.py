import enum as _enum

_NAMES = '''HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG
    XCPU XFSZ VTALRM PROF WINCH IO PWR SYS'''
Signals = _enum.IntEnum('Signals', ['SIG' + name for name in _NAMES.split()])
(SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM,
 SIGTERM, SIGSTKFLT, SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGXCPU, SIGXFSZ, SIGVTALRM, SIGPROF,
 SIGWINCH, SIGIO, SIGPWR, SIGSYS) = Signals
Signals.__lacks__ = 'SIGRTMAX SIGRTMIN'
Handlers = _enum.IntEnum('Handlers', [('SIG_DFL', 0), ('SIG_IGN', 1)])
SIG_DFL, SIG_IGN = Handlers
Sigmasks = _enum.IntEnum('Sigmasks', [('SIG_BLOCK', 0), ('SIG_UNBLOCK', 1), ('SIG_SETMASK', 2)])
SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK = Sigmasks
ITIMER_REAL, NSIG = 0, 65

# The seconds for which the alarm was last set, and its interval.
_timer = [0, 0]


def default_int_handler(signalnum: int, frame: None, /) -> None:
    raise KeyboardInterrupt


def _number(signal: int) -> int:
    if not 0 < _index(signal) < NSIG:
        raise ValueError('signal number out of range')
    return _signal_number(signal)


def _bits(signals: Iterable) -> int:
    return sum({1 << _number(signal) for signal in signals})


def _members(bits: int) -> set:
    return {signal for signal in Signals if bits >> signal & 1}


def _stay_for_signals() -> None:
    # CPython's main thread runs handlers while it waits for the others to end.
    if _join_foreground not in _exit_handlers:
        _exit_handlers.append(_join_foreground)


def getsignal(signalnum: int, /) -> object:
    handler = _handlers.get(_number(signalnum), 0)
    return default_int_handler if handler is _default_int_handler else handler if callable(handler) else Handlers(handler)


def signal(signalnum: int, handler: object, /) -> object:
    if _thread_id() != _main_thread_id():
        raise ValueError('signal only works in main thread of the main interpreter')
    number = _number(signalnum)
    if not (callable(handler) or (isinstance(handler, int) and handler in (0, 1))):
        raise TypeError('signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object')
    result = _set_disposition(number, 2 if callable(handler) else int(handler))
    before = getsignal(number)
    if type(result) is bool:
        _handlers[number] = handler if callable(handler) else int(handler)
        _publish(handler)
        _stay_for_signals()
    _checked(result)
    return before


def pthread_sigmask(how: int, mask: Iterable, /) -> set:
    bits = _bits(mask)
    return _members(_checked(_change_mask(_index(how), bits) if how in range(3) else -22))


def sigpending() -> set:
    return _members(_pending_signals())


def sigwait(sigset: Iterable, /) -> Signals:
    return Signals(_take_signal(_bits(sigset)))


def valid_signals() -> set:
    return set(Signals)


def pause() -> None:
    # A signal that comes just before the call does not end it.
    _interrupt()
    _pause()


def raise_signal(signalnum: int, /) -> None:
    _checked(_kill(_masked(sys_getpid), _signal_number(signalnum), True))


def setitimer(which: int, seconds: float, interval: float = 0.0, /) -> tuple:
    if which != ITIMER_REAL:
        _unsupported('a timer other than ITIMER_REAL')
    was_set = _set_alarm(0 if not seconds else 2 if interval else 1)
    before, _timer[:] = tuple([float(part * was_set) for part in _timer]), (seconds, interval)
    _stay_for_signals()
    return before


def alarm(seconds: int, /) -> int:
    return int(-(-setitimer(ITIMER_REAL, _index(seconds))[0] // 1))


__lacks__ = '''
    ITIMER_PROF ITIMER_VIRTUAL ItimerError SIGCLD SIGIOT SIGPOLL SIGRTMAX SIGRTMIN getitimer pidfd_send_signal
    pthread_kill set_wakeup_fd siginterrupt sigtimedwait sigwaitinfo strsignal struct_siginfo
'''
