# No thread is switched out within this module, so a record reaches the console whole.
import sys as _sys
import threading as _threading

CRITICAL = FATAL = 50
ERROR = 40
WARNING = WARN = 30
INFO = 20
DEBUG = 10
NOTSET = 0
BASIC_FORMAT = '%(levelname)s:%(name)s:%(message)s'

_names = {CRITICAL: 'CRITICAL', ERROR: 'ERROR', WARNING: 'WARNING', INFO: 'INFO', DEBUG: 'DEBUG', NOTSET: 'NOTSET'}
_levels = {'FATAL': FATAL, 'WARN': WARN} | {name: level for level, name in _names.items()}
_loggers = {}
_disabled_up_to = NOTSET
# Every record is made at the epoch, so that logging adds no states.
_EPOCH = {'Y': '1970', 'y': '70', 'm': '01', 'd': '01', 'H': '00', 'I': '12', 'M': '00', 'S': '00', 'p': 'AM', 'a': 'Thu',
          'A': 'Thursday', 'b': 'Jan', 'B': 'January', 'j': '001', 'z': '+0000', 'Z': 'UTC', 'F': '1970-01-01',
          'T': '00:00:00', 'X': '00:00:00', 'x': '01/01/70', 'D': '01/01/70', 'c': 'Thu Jan  1 00:00:00 1970', '%': '%'}


def getLevelName(level: int | str) -> str | int:
    return _names.get(level, _levels.get(level, f'Level {level}'))


def addLevelName(level: int, levelName: str) -> None:
    _names[level], _levels[levelName] = levelName, level


def _number(level: int | str) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f'Level not an integer or a valid string: {level!r}')
    if level not in _levels:
        raise ValueError(f'Unknown level: {level!r}')
    return _levels[level]


def disable(level: int = CRITICAL) -> None:
    global _disabled_up_to
    _disabled_up_to = _number(level)


def _process_name() -> str:
    # As in CPython, it asks `multiprocessing` only if something else has imported that.
    current_process = _global('_process', 'current_process')
    return current_process().name if current_process else 'MainProcess'


class LogRecord:
    created = msecs = relativeCreated = 0.0
    exc_text = None
    processName = _computed(lambda self: _process_name())
    # Asking which thread this is costs states, so it waits until a format needs it.
    thread = _computed(lambda self: _thread_id())
    threadName = _computed(lambda self: _threading.current_thread().name)
    process = _computed(lambda self: _main_thread_id() if _process_name() == 'MainProcess' else sys_getpid())
    filename = _computed(lambda self: self.pathname.rpartition('/')[2])
    module = _computed(lambda self: self.filename.removesuffix('.py'))

    def __init__(self, name: str, level: int, pathname: str, lineno: int, msg: object, args: tuple, exc_info: tuple | None,
                 func: str = None, sinfo: str = None) -> None:
        if args and len(args) == 1 and isinstance(args[0], dict) and args[0]:
            args = args[0]
        self.name, self.msg, self.args, self.levelname, self.levelno = name, msg, args, getLevelName(level), level
        self.pathname, self.lineno, self.funcName, self.exc_info, self.stack_info = pathname, lineno, func, exc_info, sinfo

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)


class _Fields:
    def __init__(self, record: LogRecord, defaults: dict) -> None:
        self.record, self.defaults = record, defaults

    def __getitem__(self, name: str) -> object:
        value = getattr(self.record, name, self.defaults.get(name, _missing))
        if value is _missing:
            raise ValueError(f'Formatting field not found in record: {name!r}')
        return value


class Formatter:
    __lacks__ = 'converter default_msec_format default_time_format formatStack'

    def __init__(self, fmt: str = None, datefmt: str = None, style: str = '%', validate: bool = True, *,
                 defaults: dict = None) -> None:
        if style == '$':
            _unsupported("a log format in the style '$'")
        if style not in ('%', '{'):
            raise ValueError('Style must be one of: %,{,$')
        self._opening = '%(' if style == '%' else '{'
        self._fmt, self.datefmt, self._defaults = fmt or ('%(message)s' if style == '%' else '{message}'), datefmt, defaults
        if validate and self._opening not in self._fmt:
            raise ValueError(f"Invalid format '{fmt}' for '%' style" if style == '%' else 'invalid format: no fields')

    def usesTime(self) -> bool:
        return self._opening + 'asctime' in self._fmt

    def formatTime(self, record: LogRecord, datefmt: str = None) -> str:
        letters = iter(datefmt or '%F %T,000')
        codes = [letter + next(letters, '') if letter == '%' else letter for letter in letters]
        return ''.join([_EPOCH.get(code[1:], code) for code in codes])

    def formatException(self, ei: tuple) -> str:
        if ei[0] is None:
            return 'NoneType: None'
        return f'Traceback (most recent call last):\n{ei[0].__name__}' + (f': {ei[1]}' if str(ei[1]) else '')

    def formatMessage(self, record: LogRecord) -> str:
        fields = _Fields(record, self._defaults or {})
        return self._fmt.format_map(fields) if self._opening == '{' else self._fmt % fields

    def format(self, record: LogRecord) -> str:
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        return text.removesuffix('\n') + '\n' + record.exc_text if record.exc_text else text


class Filter:
    __lacks__ = 'nlen'

    def __init__(self, name: str = '') -> None:
        self.name = name

    def filter(self, record: LogRecord) -> bool:
        return not self.name or (record.name + '.').startswith(self.name + '.')


class Filterer:
    def __init__(self) -> None:
        self.filters = []

    def addFilter(self, filter: Filter | Callable) -> None:
        _include(self.filters, filter)

    def removeFilter(self, filter: Filter | Callable) -> None:
        _exclude(self.filters, filter)

    def filter(self, record: LogRecord) -> bool:
        return all(getattr(each, 'filter', each)(record) for each in self.filters)


def _include(items: list, item: object) -> None:
    if item not in items:
        items.append(item)
        _publish(item)


def _exclude(items: list, item: object) -> None:
    if item in items:
        items.remove(item)


_plain_formatter = Formatter()


class Handler(Filterer):
    __lacks__ = 'createLock get_name lock set_name'
    name = formatter = _lock = None

    def __init__(self, level: int = NOTSET) -> None:
        Filterer.__init__(self)
        self.level = _number(level)

    def __repr__(self) -> str:
        return f'<{type(self).__name__} ({getLevelName(self.level)})>'

    def setLevel(self, level: int | str) -> None:
        self.level = _number(level)

    def setFormatter(self, fmt: Formatter | None) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> str:
        return (self.formatter or _plain_formatter).format(record)

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError('emit must be implemented by Handler subclasses')

    def acquire(self) -> None:
        if self._lock is None:
            self._lock = _threading.RLock()
        self._lock.acquire()

    def release(self) -> None:
        self._lock.release()

    def _needs_lock(self) -> bool:
        return True

    def handle(self, record: LogRecord) -> bool:
        if not self.filter(record):
            return False
        if not self._needs_lock():
            self.emit(record)
            return True
        self.acquire()
        try:
            self.emit(record)
        finally:
            self.release()
        return True

    def handleError(self, record: LogRecord) -> None:
        _sys.stderr.write(f'--- Logging error ---\n{_plain_formatter.formatException(_sys.exc_info())}\n')

    def flush(self) -> None:
        """For subclasses that buffer."""

    def close(self) -> None:
        """For subclasses that hold something open."""


class NullHandler(Handler):
    def handle(self, record: LogRecord) -> None:
        pass

    emit = handle


class StreamHandler(Handler):
    __lacks__ = '__class_getitem__'
    terminator = '\n'

    def __init__(self, stream: object = None) -> None:
        Handler.__init__(self)
        self.stream = _sys.stderr if stream is None else stream

    def setStream(self, stream: object) -> object:
        old, self.stream = self.stream, stream
        return None if old is stream else old

    def _needs_lock(self) -> bool:
        """Not where it runs none of the user's classes, and writes in one step."""
        is_plain = type(self) is StreamHandler and type(self.formatter or _plain_formatter) is Formatter
        return not (is_plain and hasattr(type(self.stream), '__console__'))

    def flush(self) -> None:
        if hasattr(self.stream, 'flush'):
            self.stream.flush()

    def emit(self, record: LogRecord) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)


class FileHandler(StreamHandler):
    def __init__(self, filename: object, mode: str = 'a', encoding: str = None, delay: bool = False,
                 errors: str = None) -> None:
        Handler.__init__(self)
        folder = '' if _path(filename).startswith('/') else _checked(_working_directory()).decode() + '/'
        self.baseFilename = folder + _path(filename).removeprefix('./')
        self.mode, self.encoding, self.delay, self.errors = mode, encoding, delay, errors
        self.stream, self._is_closed = None if delay else self._open(), False

    def _open(self) -> object:
        open = _global('io', 'open') or _unsupported('logging to a file without FileHandler or filename= in the source')
        return open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def emit(self, record: LogRecord) -> None:
        if self.stream is None and not (self._is_closed and self.mode == 'w'):
            self.stream = self._open()
        if self.stream is not None:
            StreamHandler.emit(self, record)

    def close(self) -> None:
        self.acquire()
        try:
            stream, self.stream, self._is_closed = self.stream, None, True
            if stream is not None:
                stream.close()
        finally:
            self.release()


lastResort = StreamHandler()
lastResort.level = WARNING


def _at_level(level: int, **defaults: object) -> Callable:
    return lambda self, msg, *args, **keywords: self.log(level, msg, *args, **defaults | keywords)


class Logger(Filterer):
    __lacks__ = 'callHandlers findCaller makeRecord manager root'
    propagate = True
    disabled = False

    def __init__(self, name: str, level: int = NOTSET) -> None:
        Filterer.__init__(self)
        self.name, self.level, self.handlers = name, _number(level), []

    def __repr__(self) -> str:
        return f'<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>'

    @_computed
    def parent(self) -> Logger | None:
        if _loggers.get(self.name) is not self:
            return None
        name = self.name.rpartition('.')[0]
        while name and name not in _loggers:
            name = name.rpartition('.')[0]
        return _loggers[name] if name else root

    def getChild(self, suffix: str) -> Logger:
        return getLogger(suffix if self is root else f'{self.name}.{suffix}')

    def setLevel(self, level: int | str) -> None:
        self.level = _number(level)

    def getEffectiveLevel(self) -> int:
        return self.level or (NOTSET if self.parent is None else self.parent.getEffectiveLevel())

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > _disabled_up_to and level >= self.getEffectiveLevel()

    def addHandler(self, hdlr: Handler) -> None:
        _include(self.handlers, hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        _exclude(self.handlers, hdlr)

    def _all_handlers(self) -> list:
        return self.handlers + (self.parent._all_handlers() if self.propagate and self.parent is not None else [])

    def hasHandlers(self) -> bool:
        return bool(self._all_handlers())

    def handle(self, record: LogRecord) -> None:
        if not self.disabled and self.filter(record):
            for handler in self._all_handlers() or [lastResort]:
                if record.levelno >= handler.level:
                    handler.handle(record)

    def log(self, level: int, msg: object, *args: object, exc_info: object = None, extra: dict = None,
            stack_info: bool = False, stacklevel: int = 1) -> None:
        if not isinstance(level, int):
            raise TypeError('level must be an integer')
        if not self.isEnabledFor(level):
            return
        if stack_info or stacklevel != 1:
            _unsupported('stack_info or stacklevel in logging')
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, None
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = _sys.exc_info()
        function, line = _user_place()
        record = LogRecord(self.name, level, '<model>', line, msg, args, exc_info, function)
        for key in extra or ():
            if key in ('message', 'asctime') or key in vars(record) or key in vars(LogRecord):
                raise KeyError(f'Attempt to overwrite {key!r} in LogRecord')
            setattr(record, key, extra[key])
        self.handle(record)

    debug, info, error, exception = _at_level(DEBUG), _at_level(INFO), _at_level(ERROR), _at_level(ERROR, exc_info=True)
    warning = warn = _at_level(WARNING)
    critical = fatal = _at_level(CRITICAL)


class RootLogger(Logger):
    def __init__(self, level: int) -> None:
        Logger.__init__(self, 'root', level)


root = RootLogger(WARNING)


def getLogger(name: str = None) -> Logger:
    if not name or name == root.name:
        return root
    if not isinstance(name, str):
        raise TypeError('A logger name must be a string')
    if name not in _loggers:
        _loggers[name] = Logger(name)
    return _loggers[name]


def basicConfig(*, level: int | str = None, format: str = None, datefmt: str = None, style: str = '%', stream: object = None,
                handlers: Iterable = None, force: bool = False, filename: str = None, filemode: str = 'a',
                encoding: str = None, errors: str = None, **others: object) -> None:
    if force:
        root.handlers.clear()
    if root.handlers:
        return
    if handlers is not None and (stream is not None or filename is not None):
        raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
    if stream is not None and filename is not None:
        raise ValueError("'stream' and 'filename' should not be specified together")
    if filename:
        handlers = [FileHandler(filename, filemode, encoding, errors=errors or 'backslashreplace')]
    formatter = Formatter(format or (BASIC_FORMAT if style == '%' else '{levelname}:{name}:{message}'), datefmt, style)
    for handler in [StreamHandler(stream)] if handlers is None else handlers:
        if handler.formatter is None:
            handler.setFormatter(formatter)
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)
    if others:
        raise ValueError(f"Unrecognised argument(s): {', '.join(others)}")


def _on_root(name: str) -> Callable:
    def function(*args: object, **keywords: object) -> None:
        basicConfig()
        getattr(root, name)(*args, **keywords)

    return function


debug, info, warning, warn = map(_on_root, ('debug', 'info', 'warning', 'warn'))
error, exception, critical, fatal, log = map(_on_root, ('error', 'exception', 'critical', 'fatal', 'log'))


def shutdown() -> None:
    for logger in (root, *_loggers.values()):
        for handler in logger.handlers:
            handler.flush()
            handler.close()


__lacks__ = '''
    BufferingFormatter GenericAlias LoggerAdapter Manager PercentStyle PlaceHolder StrFormatStyle
    StringTemplateStyle Template __author__ __date__ __status__ __version__ atexit captureWarnings collections config
    currentframe getLevelNamesMapping getLogRecordFactory getLoggerClass handlers io logMultiprocessing logProcesses
    logThreads makeLogRecord os raiseExceptions re setLogRecordFactory setLoggerClass sys threading time traceback
    warnings weakref
'''
