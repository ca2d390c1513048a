# The outermost layer of each file that is open. The host looks among them for one that the program has let go of.
_open_files = []
# Standard output, where it is buffered.
_standard = []

_FLAGS = {'r': 0, 'w': 0o1101, 'x': 0o301, 'a': 0o2101}
_O_RDWR, _O_CLOEXEC = 2, 0o2000000
# What Linux gives as `st_blksize`.
_BLOCK_SIZE = 4096


def _check_mode(mode: str, buffering: int, encoding: str | None, errors: str | None, newline: str | None) -> None:
    if not isinstance(mode, str):
        raise TypeError(f"open() argument 'mode' must be str, not {type(mode).__name__}")
    if len(set(mode)) < len(mode) or set(mode) - set('rwxa+tb'):
        raise ValueError(f'invalid mode: {mode!r}')
    if 't' in mode and 'b' in mode:
        raise ValueError("can't have text and binary mode at once")
    if len(set(mode) & set(_FLAGS)) > 1:
        raise ValueError('must have exactly one of create/read/write/append mode')
    for name, value in (('an encoding', encoding), ('an errors', errors), ('a newline', newline)):
        if 'b' in mode and value is not None:
            raise ValueError(f"binary mode doesn't take {name} argument")
    if not set(mode) & set(_FLAGS):
        raise ValueError('Must have exactly one of create/read/write/append mode and at most one plus')
    if buffering == 0 and 'b' not in mode:
        raise ValueError("can't have unbuffered text I/O")
    if newline not in (None, '', '\n', '\r', '\r\n'):
        raise ValueError(f'illegal newline value: {newline}')


def open(file: str | int, mode: str = 'r', buffering: int = -1, encoding: str | None = None, errors: str | None = None,
         newline: str | None = None, closefd: bool = True, opener: Callable | None = None) -> _Stream:
    _check_mode(mode, _index(buffering), encoding, errors, newline)
    [letter], updates = set(mode) & set(_FLAGS), '+' in mode
    flags = (_FLAGS[letter] & ~1 | _O_RDWR if updates else _FLAGS[letter]) | _O_CLOEXEC
    if isinstance(file, int):
        if (descriptor := file) < 0:
            raise ValueError('negative file descriptor')
    elif not closefd:
        raise ValueError('Cannot use closefd=False with file name')
    else:
        descriptor = opener(file, flags) if opener else _open_path(file, flags)
    raw_mode = ('r' if letter == 'w' and updates else letter) + 'b' + '+' * updates
    stream = _new(FileIO, descriptor, file, raw_mode, closefd)
    if stream._kind() == _DIRECTORY:
        if descriptor is not file:
            stream.close()
        _checked(-21, file)
    if letter == 'a' and stream.seekable():
        _masked(stream.seek, 0, SEEK_END)
    if buffering:
        by_line = buffering == 1 or (buffering < 0 and stream.isatty())
        kind = BufferedRandom if updates else BufferedReader if letter == 'r' else BufferedWriter
        stream = _new(kind, stream, buffering if buffering > 1 else _BLOCK_SIZE)
        if 'b' not in mode:
            stream = _new(TextIOWrapper, stream, mode, encoding or 'UTF-8', errors or 'strict', newline, by_line)
    _open_files.append(stream)
    _publish(stream)
    return stream


def _new(kind: type, *args: object) -> _Stream:
    return object.__new__(kind)._init(*args)


def _forget(stream: _Stream) -> None:
    if (place := _position(_open_files, stream)) is not None:
        del _open_files[place]


def _quietly(action: Callable) -> None:
    """CPython only mentions what fails as it tidies up."""
    try:
        action()
    except OSError:
        pass


def _close_before(stream: _Stream, call: Callable, *args: object) -> object:
    _forget(stream)
    _quietly(stream.close)
    return call(*args)


def _flush_standard() -> None:
    for stream in _standard:
        if not stream.closed:
            stream._flush()


def _flush_all() -> None:
    for stream in _standard + _open_files:
        layers = [stream, getattr(stream, 'buffer', None)]
        if not stream.closed and any([getattr(layer, '_pending', None) for layer in layers]):
            _quietly(stream._flush)
            # Others can come between the write and the end of the process.
            _interrupt()


def _forget_files() -> None:
    _open_files.clear()


__lacks__ = '''
    BlockingIOError BufferedIOBase BufferedRWPair BytesIO IOBase IncrementalNewlineDecoder RawIOBase StringIO TextIOBase
    abc open_code text_encoding __author__ __getattr__
'''
