

# Part of `mosaic`: what `os`, `io` and their kin have in common.

_PIPE_BUF = 4096
_ERRORS = {
    1: 'Operation not permitted', 2: 'No such file or directory', 3: 'No such process', 4: 'Interrupted system call',
    9: 'Bad file descriptor', 10: 'No child processes', 11: 'Resource temporarily unavailable', 13: 'Permission denied',
    16: 'Device or resource busy', 17: 'File exists', 20: 'Not a directory', 21: 'Is a directory',
    22: 'Invalid argument', 29: 'Illegal seek', 32: 'Broken pipe', 36: 'File name too long', 39: 'Directory not empty',
    40: 'Too many levels of symbolic links',
}


def _checked(result: object, path: object = None, other_path: object = None) -> object:
    """A call that fails gives its negated `errno`, as in Linux. Handlers run as it returns, as in CPython."""
    _check_signals()
    if type(result) is int and result < 0:
        raise OSError(-result, _ERRORS[-result], *(() if path is None else (path, None, other_path)))
    return result


def _path(path: object) -> str:
    if hasattr(type(path), '__fspath__'):
        path = path.__fspath__()
    if isinstance(path, bytes):
        _unsupported('a path in bytes')
    if not isinstance(path, str):
        raise TypeError(f'expected str, bytes or os.PathLike object, not {type(path).__name__}')
    if '\0' in path:
        raise ValueError('embedded null byte')
    return _plain(path)


def _open_path(path: object, flags: int) -> int:
    try:
        return _checked(_file('open', _path(path), flags), path)
    except FileNotFoundError as error:
        error.__hint__ = 'A program starts with only the files that it is given, by --file or in a tab'
        raise


def _bytes_of(data: object) -> bytes:
    if hasattr(type(data), '__contents__'):
        data = data.__contents__()
    if not isinstance(data, bytes):
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    return _plain(data)


def _write_all(descriptor: int, data: bytes) -> int:
    # A write that could fit in a pipe is never split.
    written = _checked(_write_some(descriptor, data, len(data) if len(data) <= _PIPE_BUF else 1))
    if written is None:
        return len(data)
    while written < len(data):
        written += _checked(_write_some(descriptor, data[written:], 1))
    return written


def _is_terminal(descriptor: int) -> bool:
    found = _examine(descriptor)
    return type(found) is tuple and found[0] == 1 and _has_terminal()


def _with_buffers(action: str) -> None:
    """Calls this function of `io`, if the program has any use for that."""
    if function := _global('io', action):
        function()


def _end_process(status: int | None) -> None:
    _with_buffers('_flush_all')
    return _end_last_thread(status)


def _descriptor_of(file: object) -> int:
    if not isinstance(file, int) and not hasattr(file, 'fileno'):
        raise TypeError('argument must be an int, or have a fileno() method.')
    descriptor = _index(file if isinstance(file, int) else file.fileno())
    if descriptor < 0:
        raise ValueError(f'file descriptor cannot be a negative integer ({descriptor})')
    return descriptor


def _signal_number(signal: int) -> int:
    if 32 <= _index(signal) <= 64:
        _unsupported('real-time signals')
    return _checked(_index(signal) if 0 <= signal < 32 else -22)


def _exit_code(status: int) -> int:
    """Of a status as `waitpid` gives it. A signal that has ended the process is negated."""
    return -(status & 0x7F) or status >> 8
