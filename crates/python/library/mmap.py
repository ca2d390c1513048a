MAP_SHARED, MAP_PRIVATE = 1, 2
MAP_ANON = MAP_ANONYMOUS = 32
PROT_READ, PROT_WRITE, PROT_EXEC = 1, 2, 4
ACCESS_DEFAULT, ACCESS_READ, ACCESS_WRITE, ACCESS_COPY = range(4)
PAGESIZE = ALLOCATIONGRANULARITY = 4096
error = OSError

_ACCESS = {
    ACCESS_READ: (MAP_SHARED, PROT_READ), ACCESS_WRITE: (MAP_SHARED, PROT_READ | PROT_WRITE),
    ACCESS_COPY: (MAP_PRIVATE, PROT_READ | PROT_WRITE),
}


def _length_within(descriptor: int, length: int, offset: int) -> int:
    size = _checked(_file('stat', descriptor, True))[3]
    if length == 0 and offset >= size:
        raise ValueError('mmap offset is greater than file size' if size else 'cannot mmap an empty file')
    if offset + length > size:
        raise ValueError('mmap length is greater than file size')
    return length or size - offset


class mmap:
    """The kernel has the bytes of a shared one. Those of a private one are memory like any other, which a fork copies."""

    __lacks__ = '__delitem__ madvise move resize'
    __unshared__ = True
    closed = False

    def __init__(self, fileno: int, length: int, flags: int = MAP_SHARED, prot: int = PROT_READ | PROT_WRITE,
                 access: int = ACCESS_DEFAULT, offset: int = 0) -> None:
        if _index(length) < 0 or _index(offset) < 0:
            raise OverflowError(f"memory mapped {'length' if length < 0 else 'offset'} must be positive")
        if access and (flags, prot) != _ACCESS[ACCESS_WRITE]:
            raise ValueError("mmap can't specify both access and flags, prot.")
        flags, prot = _ACCESS.get(access, (flags, prot))
        descriptor = None if _index(fileno) == -1 or flags & MAP_ANON else fileno
        if descriptor is not None:
            length = _length_within(descriptor, length, offset)
            reads, writes = _examine(descriptor)[3:5]
            _checked(0 if reads and (writes or flags & MAP_PRIVATE or not prot & PROT_WRITE) else -13)
        _checked(-22 if not length or offset % PAGESIZE or not flags & (MAP_SHARED | MAP_PRIVATE) else 0)
        self._length, self._is_writable, self._position = length, bool(prot & PROT_WRITE), 0
        # CPython keeps a descriptor of its own.
        self._descriptor = None if descriptor is None else _checked(_file('dup', descriptor, None, True))
        self._start, self._mapping, self._private = 0 if descriptor is None else offset, None, None
        if flags & MAP_SHARED or descriptor is not None:
            self._mapping = _checked(_file('mmap', descriptor, length))
        if not flags & MAP_SHARED:
            self._private = bytearray(length if descriptor is None else self[:])

    def _require_open(self, for_writing: bool = False) -> None:
        if self.closed:
            raise ValueError('mmap closed or invalid')
        if for_writing and not self._is_writable:
            raise TypeError("mmap can't modify a readonly memory map.")

    def _load(self, start: int, count: int) -> bytes:
        if self._private is None:
            return _load_pages(self, self._mapping, self._start + start, count)
        return bytes([self._private[start]] if count == 1 else self._private[start:start + count])

    def _store(self, start: int, data: bytes) -> None:
        if self._private is None:
            _store_pages(self, self._mapping, self._start + start, data)
        elif len(data) == 1:
            self._private[start] = data[0]
        else:
            self._private[start:start + len(data)] = data

    def _places(self, key: int | slice) -> range:
        if isinstance(key, slice):
            return range(self._length)[key]
        if not -self._length <= _index(key) < self._length:
            raise IndexError('mmap index out of range')
        return range(self._length)[key:][:1]

    def __len__(self) -> int:
        return self._require_open() or self._length

    def __contents__(self) -> bytes:
        return self[:]

    def __iter__(self) -> Iterator:
        return (self[place:place + 1] for place in range(len(self)))

    def __getitem__(self, key: int | slice) -> int | bytes:
        self._require_open()
        places = self._places(key)
        if places.step != 1:
            return b''.join([self._load(place, 1) for place in places])
        data = self._load(places.start, len(places)) if places else b''
        return data if isinstance(key, slice) else data[0]

    def __setitem__(self, key: int | slice, value: int | bytes) -> None:
        self._require_open(True)
        places = self._places(key)
        if not isinstance(key, slice):
            if not isinstance(value, int):
                raise TypeError('mmap item value must be an int')
            if not 0 <= value < 256:
                raise ValueError('mmap item value must be in range(0, 256)')
            value = bytes([value])
        if len(data := _bytes_of(value)) != len(places):
            raise IndexError('mmap slice assignment is wrong size')
        if places.step != 1:
            for place, byte in zip(places, data):
                self._store(place, bytes([byte]))
        elif data:
            self._store(places.start, data)

    def read(self, n: int | None = None, /) -> bytes:
        _access()
        start = self._position
        self._position = len(self) if n is None or n < 0 else min(start + n, len(self))
        return self[start:self._position]

    def read_byte(self) -> int:
        if data := self.read(1):
            return data[0]
        raise ValueError('read byte out of range')

    def readline(self) -> bytes:
        end = self.find(b'\n')
        return self.read(None if end < 0 else end + 1 - self._position)

    def write(self, data: bytes, /) -> int:
        self._require_open(True)
        data = _bytes_of(data)
        _access()
        start = self._position
        if start + len(data) > self._length:
            raise ValueError('data out of range')
        self._position += len(data)
        self[start:start + len(data)] = data
        return len(data)

    def write_byte(self, byte: int, /) -> None:
        self.write(bytes([byte]))

    def _search(self, method: Callable, sub: bytes, start: int | None, end: int | None) -> int:
        places = range(len(self))[self._position if start is None else start:end]
        found = method(self[places.start:places.stop], _bytes_of(sub))
        return found if found < 0 else places.start + found

    def find(self, sub: bytes, start: int | None = None, end: int | None = None, /) -> int:
        return self._search(bytes.find, sub, start, end)

    def rfind(self, sub: bytes, start: int | None = None, end: int | None = None, /) -> int:
        return self._search(bytes.rfind, sub, start, end)

    def seek(self, pos: int, whence: int = 0, /) -> None:
        if whence not in range(3):
            raise ValueError('unknown seek type')
        _access()
        position = (0, self._position, len(self))[whence] + _index(pos)
        if not 0 <= position <= self._length:
            raise ValueError('seek out of range')
        self._position = position

    def tell(self) -> int:
        _access()
        return self._require_open() or self._position

    def size(self) -> int:
        self._require_open()
        return _checked(-9 if self._descriptor is None else _file('stat', self._descriptor, True))[3]

    def flush(self) -> None:
        self._require_open()
        if self._private is None:
            _checked(_file('fsync', self._mapping))

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            for descriptor in (self._descriptor, self._mapping):
                if descriptor is not None:
                    _close(descriptor)

    def __enter__(self) -> mmap:
        return self._require_open() or self

    def __exit__(self, *error: object) -> None:
        self.close()
