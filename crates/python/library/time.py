import _clock


def sleep(seconds: float, /) -> None:
    # Any other thread may run for any time meanwhile, or none may.
    if seconds < 0:
        raise ValueError('sleep length must be non-negative')
    if _compares_times():
        return _timed(seconds, sys_sched)
    del seconds
    return sys_sched()


def time() -> float: return _clock.read('wall')
def time_ns() -> int: return _clock.read('wall', 10**9)
def monotonic() -> float: return _clock.read('monotonic')
def monotonic_ns() -> int: return _clock.read('monotonic', 10**9)
def perf_counter() -> float: return _clock.read('performance')
def perf_counter_ns() -> int: return _clock.read('performance', 10**9)
def process_time() -> float: return _clock.unrelated(1.0)
def thread_time() -> float: return _clock.unrelated(1.0)


class _Moment:
    __lacks__ = 'count index n_fields n_sequence_fields n_unnamed_fields tm_gmtoff tm_isdst tm_wday tm_yday tm_zone'

    def __init__(self) -> None:
        self.tm_year, self.tm_mon, self.tm_mday = _clock.field(1970, 9999), _clock.field(1, 12), _clock.field(1, 31)
        self.tm_hour, self.tm_min, self.tm_sec = _clock.field(0, 23), _clock.field(0, 59), _clock.field(0, 61)

    def _refuse(self, *args: object) -> None:
        _unsupported('a struct_time as a tuple')

    __getitem__ = __iter__ = __len__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = _refuse


def localtime(seconds: float | None = None, /) -> _Moment:
    _clock.require_reading(seconds)
    return _Moment()


gmtime = localtime


def strftime(format: str, moment: _Moment | None = None, /) -> str:
    if moment is not None and type(moment) is not _Moment:
        _unsupported('time.strftime with a tuple')
    return _clock.format_time(format)


def asctime(moment: _Moment | None = None, /) -> str:
    return strftime('%c', moment)


def ctime(seconds: float | None = None, /) -> str:
    return asctime(localtime(seconds))


__lacks__ = '''
    CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI
    CLOCK_THREAD_CPUTIME_ID altzone clock_getres clock_gettime clock_gettime_ns clock_settime clock_settime_ns daylight
    get_clock_info mktime process_time_ns pthread_getcpuclockid strptime struct_time thread_time_ns timezone tzname tzset
'''
