# The exception classes. The machine makes instances without calling them and sets only `args`, so all else has a default.


class BaseException:
    __lacks__ = '__setstate__ args'
    __cause__ = None
    __context__ = None
    __suppress_context__ = False
    __traceback__ = None

    def __new__(cls, /, *args: object, **keywords: object) -> BaseException:
        self = object.__new__(cls)
        self.args = args
        return self

    def __init__(self, /, *args: object, **keywords: object) -> None:
        if keywords:
            raise TypeError(f'{type(self).__name__}() takes no keyword arguments')
        self.args = args

    def __str__(self) -> str:
        return str(self.args[0] if len(self.args) == 1 else self.args or '')

    def __repr__(self) -> str:
        return type(self).__name__ + (f'({self.args[0]!r})' if len(self.args) == 1 else repr(self.args))

    def with_traceback(self, traceback: None, /) -> BaseException:
        return self

    def add_note(self, note: str, /) -> None:
        if not isinstance(note, str):
            raise TypeError(f"note must be a str, not '{type(note).__name__}'")
        self.__notes__ = getattr(self, '__notes__', []) + [note]


class _computed:
    """An attribute that follows from the others, until it is assigned."""

    __constant__ = True

    def __init__(self, compute: Callable) -> None:
        self.compute = compute

    def __get__(self, instance: object, owner: type = None) -> object:
        return self if instance is None else self.compute(instance)


def _error(name: str, base: type, /, **attributes: object) -> type:
    return _plain_class(name, (base,), attributes)


def _error_about(name: str, /, **attributes: None) -> type:
    def __init__(self, /, *args: object, **keywords: object) -> None:
        for key in keywords:
            if key not in names:
                raise TypeError(f'{key!r} is an invalid keyword argument for {name}()')
            setattr(self, key, keywords[key])
        self.args = args

    names = tuple(attributes)
    return _error(name, Exception, __init__=__init__, **attributes)


Exception = _error('Exception', BaseException)
GeneratorExit = _error('GeneratorExit', BaseException)
KeyboardInterrupt = _error('KeyboardInterrupt', BaseException)
ArithmeticError = _error('ArithmeticError', Exception)
FloatingPointError = _error('FloatingPointError', ArithmeticError)
OverflowError = _error('OverflowError', ArithmeticError)
ZeroDivisionError = _error('ZeroDivisionError', ArithmeticError)
AssertionError = _error('AssertionError', Exception)
BufferError = _error('BufferError', Exception)
EOFError = _error('EOFError', Exception)
LookupError = _error('LookupError', Exception)
IndexError = _error('IndexError', LookupError)
MemoryError = _error('MemoryError', Exception)
ReferenceError = _error('ReferenceError', Exception)
RuntimeError = _error('RuntimeError', Exception)
NotImplementedError = _error('NotImplementedError', RuntimeError)
RecursionError = _error('RecursionError', RuntimeError)
StopAsyncIteration = _error('StopAsyncIteration', Exception)
SyntaxError = _error('SyntaxError', Exception, __lacks__='end_lineno end_offset filename lineno msg offset print_file_and_line text')
IndentationError = _error('IndentationError', SyntaxError)
TabError = _error('TabError', IndentationError)
SystemError = _error('SystemError', Exception)
TypeError = _error('TypeError', Exception)
ValueError = _error('ValueError', Exception)
UnicodeError = _error('UnicodeError', ValueError)
_CODEC_DETAILS = 'encoding end object reason start'
UnicodeDecodeError = _error('UnicodeDecodeError', UnicodeError, __lacks__=_CODEC_DETAILS)
UnicodeEncodeError = _error('UnicodeEncodeError', UnicodeError, __lacks__=_CODEC_DETAILS)
UnicodeTranslateError = _error('UnicodeTranslateError', UnicodeError, __lacks__=_CODEC_DETAILS)
Warning = _error('Warning', Exception)
BytesWarning = _error('BytesWarning', Warning)
DeprecationWarning = _error('DeprecationWarning', Warning)
EncodingWarning = _error('EncodingWarning', Warning)
FutureWarning = _error('FutureWarning', Warning)
ImportWarning = _error('ImportWarning', Warning)
PendingDeprecationWarning = _error('PendingDeprecationWarning', Warning)
ResourceWarning = _error('ResourceWarning', Warning)
RuntimeWarning = _error('RuntimeWarning', Warning)
SyntaxWarning = _error('SyntaxWarning', Warning)
UnicodeWarning = _error('UnicodeWarning', Warning)
UserWarning = _error('UserWarning', Warning)
AttributeError = _error_about('AttributeError', name=None, obj=None)
ImportError = _error_about('ImportError', name=None, path=None)
ImportError.msg = _computed(lambda self: self.args[0] if len(self.args) == 1 else None)
ModuleNotFoundError = _error('ModuleNotFoundError', ImportError)
NameError = _error_about('NameError', name=None)
UnboundLocalError = _error('UnboundLocalError', NameError)


class KeyError(LookupError):
    def __str__(self) -> str:
        return repr(self.args[0]) if len(self.args) == 1 else BaseException.__str__(self)


class StopIteration(Exception):
    @_computed
    def value(self) -> object:
        return self.args[0] if self.args else None


class SystemExit(BaseException):
    @_computed
    def code(self) -> object:
        return self.args[0] if len(self.args) == 1 else self.args or None


def _exit_status(exit: SystemExit) -> int:
    return 0 if exit.code is None else _index(exit.code) % 256 if isinstance(exit.code, int) else 1


class OSError(Exception):
    __lacks__ = 'characters_written'
    errno = strerror = filename = filename2 = None

    def __new__(cls, /, *args: object, **keywords: object) -> OSError:
        if cls is OSError and len(args) >= 2 and isinstance(args[0], int):
            cls = dict(_ERRORS_BY_NUMBER).get(args[0], cls)
        return BaseException.__new__(cls, *args)

    def __init__(self, /, *args: object, **keywords: object) -> None:
        BaseException.__init__(self, *args, **keywords)
        if 2 <= len(args) <= 5:
            self.errno, self.strerror, self.filename, _, self.filename2 = (args + (None,) * 3)[:5]
            if self.filename is not None:
                self.args = args[:2]

    def __str__(self) -> str:
        text = f'[Errno {self.errno}] {self.strerror}'
        if self.filename is not None:
            return f'{text}: {self.filename!r}' + ('' if self.filename2 is None else f' -> {self.filename2!r}')
        return BaseException.__str__(self) if self.strerror is None else text


IOError = EnvironmentError = OSError
BlockingIOError = _error('BlockingIOError', OSError)
ChildProcessError = _error('ChildProcessError', OSError)
ConnectionError = _error('ConnectionError', OSError)
BrokenPipeError = _error('BrokenPipeError', ConnectionError)
ConnectionAbortedError = _error('ConnectionAbortedError', ConnectionError)
ConnectionRefusedError = _error('ConnectionRefusedError', ConnectionError)
ConnectionResetError = _error('ConnectionResetError', ConnectionError)
FileExistsError = _error('FileExistsError', OSError)
FileNotFoundError = _error('FileNotFoundError', OSError)
InterruptedError = _error('InterruptedError', OSError)
IsADirectoryError = _error('IsADirectoryError', OSError)
NotADirectoryError = _error('NotADirectoryError', OSError)
PermissionError = _error('PermissionError', OSError)
ProcessLookupError = _error('ProcessLookupError', OSError)
TimeoutError = _error('TimeoutError', OSError)

# Linux's numbers.
_ERRORS_BY_NUMBER = (
    (1, PermissionError), (2, FileNotFoundError), (3, ProcessLookupError), (4, InterruptedError), (10, ChildProcessError),
    (11, BlockingIOError), (13, PermissionError), (17, FileExistsError), (20, NotADirectoryError), (21, IsADirectoryError),
    (32, BrokenPipeError), (103, ConnectionAbortedError), (104, ConnectionResetError), (108, BrokenPipeError),
    (110, TimeoutError), (111, ConnectionRefusedError), (114, BlockingIOError), (115, BlockingIOError),
)
