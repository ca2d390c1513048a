# Enough for log lines, timing and deadlines. There is no calendar: each moment comes from the clock.
import _clock
from _unknown import _shown, is_unknown as _is_unknown


class _Seconds:
    """Compares by its `_seconds` with others of its class."""

    def __eq__(self, other: object) -> bool: return self._seconds == other._seconds if type(other) is type(self) else NotImplemented
    def __lt__(self, other: object) -> bool: return self._seconds < other._seconds if type(other) is type(self) else NotImplemented
    def __le__(self, other: object) -> bool: return self._seconds <= other._seconds if type(other) is type(self) else NotImplemented
    def __gt__(self, other: object) -> bool: return self._seconds > other._seconds if type(other) is type(self) else NotImplemented
    def __ge__(self, other: object) -> bool: return self._seconds >= other._seconds if type(other) is type(self) else NotImplemented
    def __hash__(self) -> int: return hash(self._seconds)


class timedelta(_Seconds):
    __lacks__ = '__rdivmod__ __rfloordiv__ __rmod__ __radd__ __rsub__ __rtruediv__ max min resolution'

    def __init__(self, days: float = 0, seconds: float = 0, microseconds: float = 0, milliseconds: float = 0,
                 minutes: float = 0, hours: float = 0, weeks: float = 0) -> None:
        total = (((weeks * 7 + days) * 24 + hours) * 60 + minutes) * 60 + seconds + milliseconds / 1e3 + microseconds / 1e6
        self._seconds = total if _is_unknown(total) else round(total, 6)

    def total_seconds(self) -> float:
        return self._seconds

    @property
    def days(self) -> int: return int(self._seconds // 86400)
    @property
    def seconds(self) -> int: return int(self._seconds % 86400)
    @property
    def microseconds(self) -> int: return round(self._seconds % 1 * 1e6)

    def __add__(self, other: object) -> timedelta:
        return timedelta(0, self._seconds + other._seconds) if isinstance(other, timedelta) else NotImplemented

    def __truediv__(self, other: object) -> timedelta | float:
        return self._seconds / other._seconds if isinstance(other, timedelta) else timedelta(0, self._seconds / other)

    def __sub__(self, other: object) -> timedelta: return self + -other if isinstance(other, timedelta) else NotImplemented
    def __mul__(self, factor: float) -> timedelta: return timedelta(0, self._seconds * factor)
    def __neg__(self) -> timedelta: return self * -1
    def __pos__(self) -> timedelta: return self
    def __abs__(self) -> timedelta: return timedelta(0, abs(self._seconds))
    def __bool__(self) -> bool: return bool(self._seconds)

    def __floordiv__(self, other: object) -> None:
        _unsupported('dividing a timedelta with a remainder')

    __rmul__, __mod__, __divmod__ = __mul__, __floordiv__, __floordiv__

    def __str__(self) -> str:
        shown = timedelta(0, _shown(self._seconds))
        days, seconds, fraction = shown.days, shown.seconds, shown.microseconds
        return ((f"{days} day{'s' * (abs(days) != 1)}, " if days else '')
                + f'{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}' + (f'.{fraction:06}' if fraction else ''))

    def __repr__(self) -> str:
        shown = timedelta(0, _shown(self._seconds))
        parts = ('days', shown.days), ('seconds', shown.seconds), ('microseconds', shown.microseconds)
        return f"datetime.timedelta({', '.join([f'{name}={count}' for name, count in parts if count]) or 0})"


class _Printable:
    def strftime(self, format: str) -> str:
        return _clock.format_time(format)

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)


class _Part(_Printable):
    """The date of a moment, or its time of day."""

    __lacks__ = 'day hour isoweekday microsecond minute month replace second timetuple toordinal tzinfo weekday year'

    def __init__(self, template: str) -> None:
        self._template = template

    def isoformat(self) -> str:
        return self.strftime(self._template)

    def _refuse(self, *args: object) -> None:
        _unsupported('computing with a date or a time of day')

    __repr__ = isoformat
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __add__ = __sub__ = _refuse


class datetime(_Seconds, _Printable):
    __lacks__ = '''
        __rsub__ astimezone combine dst fold fromisocalendar fromisoformat fromordinal isocalendar isoweekday max min
        replace resolution strptime timetuple timetz toordinal tzinfo tzname utcfromtimestamp utcoffset utctimetuple weekday
    '''
    year, month, day = _clock.field(1970, 9999), _clock.field(1, 12), _clock.field(1, 31)
    hour, minute, second, microsecond = _clock.field(0, 23), _clock.field(0, 59), _clock.field(0, 59), _clock.field(0, 999_999)

    def __init__(self, *args: object, _seconds: float | None = None, **keywords: object) -> None:
        if _seconds is None:
            _unsupported('a datetime that does not come from the clock')
        self._seconds = _seconds

    @classmethod
    def now(cls, tz: None = None) -> datetime:
        return cls(_seconds=_clock.read('wall'))

    today = utcnow = now

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: None = None) -> datetime:
        _clock.require_reading(timestamp)
        return cls(_seconds=timestamp)

    def timestamp(self) -> float: return self._seconds
    def date(self) -> _Part: return _Part('%F')
    def time(self) -> _Part: return _Part('%T.%f')
    def ctime(self) -> str: return self.strftime('%c')
    def __str__(self) -> str: return self.isoformat(' ')
    def __repr__(self) -> str: return 'datetime.datetime(1970, 1, 1, 0, 0)'

    def isoformat(self, sep: str = 'T', timespec: str = 'auto') -> str:
        length = {'hours': 2, 'minutes': 5, 'seconds': 8, 'milliseconds': 12}.get(timespec)
        return f'{self.date()}{sep}{str(self.time())[:length]}'

    def __add__(self, other: object) -> datetime:
        return datetime(_seconds=self._seconds + other._seconds) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: object) -> datetime | timedelta:
        if isinstance(other, datetime):
            return timedelta(0, self._seconds - other._seconds)
        return self + -other if isinstance(other, timedelta) else NotImplemented


__lacks__ = 'MAXYEAR MINYEAR UTC date datetime_CAPI sys time timezone tzinfo'
