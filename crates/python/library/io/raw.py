# As in CPython, a file has up to three layers: its descriptor, a buffer, and text. Each can hold data back.

SEEK_SET, SEEK_CUR, SEEK_END = range(3)
DEFAULT_BUFFER_SIZE = 8192
# See `DescriptorKind`.
_INPUT, _CONSOLE, _PIPE, _FILE, _DIRECTORY, _NULL = range(6)


class UnsupportedOperation(OSError, ValueError):
    pass


class _Stream:
    __unshared__ = True
    # Comes before each use of its buffer.
    _switch = _access

    def _require(self, is_able: bool = True, action: str = '') -> None:
        if self.closed:
            raise ValueError('I/O operation on closed file.')
        if not is_able:
            raise UnsupportedOperation(action)

    def __enter__(self) -> object:
        self._require()
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __iter__(self) -> Iterator:
        self._require()
        return self

    def __next__(self) -> str | bytes:
        if line := self.readline():
            return line
        raise StopIteration

    def readlines(self, hint: int | None = -1, /) -> list:
        lines, length = [], 0
        for line in self:
            lines.append(line)
            length += len(line)
            if hint is not None and 0 < hint < length:
                break
        return lines

    def writelines(self, lines: Iterable, /) -> None:
        self._require()
        for line in lines:
            self.write(line)


def _count_in(size: int | None) -> int:
    return -1 if size is None else _index(size)


class FileIO(_Stream):
    __lacks__ = '__del__ readinto'
    closed = closefd = mode = None

    def __init__(self, *args: object, **keywords: object) -> None:
        _unsupported('making a file object other than by open()')

    def _init(self, descriptor: int, name: object, mode: str, closefd: bool) -> FileIO:
        self._descriptor, self.name, self.mode, self.closefd, self.closed = descriptor, name, mode, closefd, False
        self._reads, self._writes = 'r' in mode or '+' in mode, mode != 'rb'
        return self

    def __repr__(self) -> str:
        return f'<_io.FileIO name={self.name!r} mode={self.mode!r}>'

    def fileno(self) -> int:
        self._require()
        return self._descriptor

    def _kind(self) -> int:
        return _checked(_examine(self.fileno()))[0]

    def readable(self) -> bool: return self._require() or self._reads
    def writable(self) -> bool: return self._require() or self._writes
    def seekable(self) -> bool: return self._kind() in (_FILE, _NULL)
    def isatty(self) -> bool: return _is_terminal(self.fileno())
    def flush(self) -> None: self._require()

    def read(self, size: int | None = -1, /) -> bytes:
        self._require(self._reads, 'File not open for reading')
        return self.readall() if _count_in(size) < 0 else _read_some(self._descriptor, _index(size))

    def readall(self) -> bytes:
        data = b''
        while chunk := self.read(1 << 20):
            data += chunk
        return data

    def readline(self, size: int | None = -1, /) -> bytes:
        line = b''
        while len(line) != _count_in(size) and not line.endswith(b'\n') and (byte := self.read(1)):
            line += byte
        return line

    def write(self, data: bytes, /) -> int:
        self._require(self._writes, 'File not open for writing')
        return _write_all(self._descriptor, _bytes_of(data))

    def seek(self, offset: int, whence: int = SEEK_SET, /) -> int:
        return _checked(_file('lseek', self.fileno(), _index(offset), _index(whence)))

    def tell(self) -> int:
        return _checked(_examine(self._descriptor))[1] if self.seekable() else self.seek(0, SEEK_CUR)

    def truncate(self, size: int | None = None, /) -> int:
        self._require(self._writes, 'File not open for writing')
        size = self.tell() if size is None else _index(size)
        _checked(_file('truncate', self._descriptor, size))
        return size

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            _forget(self)
            if self.closefd:
                _checked(_close(self._descriptor))


def _read_some(descriptor: int, size: int) -> bytes:
    data = _checked(_read(descriptor, size))
    if size and not data and _checked(_examine(descriptor))[0] == _INPUT:
        _require_input()
    return data


