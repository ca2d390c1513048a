class _Layer(_Stream):
    """A buffer in front of another stream. `_ahead` has been read from that, and the program has had it up to `_at`."""

    __init__ = FileIO.__init__

    @property
    def closed(self) -> bool: return self._below.closed
    @property
    def name(self) -> object: return self._below.name
    def fileno(self) -> int: return self._below.fileno()
    def readable(self) -> bool: return self._below.readable()
    def writable(self) -> bool: return self._below.writable()
    def seekable(self) -> bool: return self._below.seekable()
    def isatty(self) -> bool: return self._below.isatty()

    def _take(self, count: int) -> str | bytes:
        """All, for a negative count."""
        taken = self._ahead[self._at:] if count < 0 else self._ahead[self._at:self._at + count]
        self._at += len(taken)
        if self._at == len(self._ahead):
            self._ahead, self._at = taken[:0], 0
        return taken

    def _take_line(self, size: int) -> str | bytes:
        line = self._ahead[:0]
        while len(line) != size and (self._ahead or self._fill()):
            length = self._line_length()
            piece = self._take(length if size < 0 or 0 <= length <= size - len(line) else size - len(line))
            line += piece
            if len(piece) == length:
                break
        return line

    def truncate(self, size: int | None = None, /) -> int:
        self.flush()
        return self._below.truncate(size)

    def close(self) -> None:
        self._switch()
        if not self.closed:
            _forget(self)
            try:
                if self.writable():
                    self._flush()
            finally:
                self._close_below()

    def flush(self) -> None:
        self._switch()
        self._require()
        self._flush()


class _Buffered(_Layer):
    __lacks__ = '__del__ detach readinto readinto1'
    mode = raw = None

    def _init(self, raw: FileIO, size: int) -> _Buffered:
        self._below = self.raw = raw
        self.mode, self._size, self._ahead, self._at, self._pending = raw.mode, size, b'', 0, b''
        return self

    def __repr__(self) -> str:
        return f'<_io.{type(self).__name__} name={self.name!r}>'

    def _close_below(self) -> None:
        self.raw.close()

    def _write_out(self) -> None:
        if self._pending:
            # No other thread's data may pass what is taken out of the buffer.
            _interrupt()
            data, self._pending = self._pending, b''
            if data:
                _masked(self.raw.write, data)

    def _rewind(self) -> None:
        if unread := len(self._take(-1)):
            self.raw.seek(-unread, SEEK_CUR)

    def _flush(self) -> None:
        self._write_out()
        if self.raw._writes:
            self._rewind()

    def _fill(self) -> bool:
        chunk = self.raw.read(self._size)
        self._ahead += chunk
        return bool(chunk)

    def _line_length(self) -> int:
        end = self._ahead.find(b'\n', self._at)
        return end if end < 0 else end + 1 - self._at

    def _begin_reading(self) -> None:
        self._switch()
        self._require(self.raw._reads, 'read')
        self._write_out()

    def read(self, size: int | None = -1, /) -> bytes:
        self._begin_reading()
        if (size := _count_in(size)) < -1:
            raise ValueError('read length must be non-negative or -1')
        data = self._take(size)
        if size < 0:
            return data + self.raw.readall()
        while len(data) < size and self._fill():
            data += self._take(size - len(data))
        return data

    def read1(self, size: int = -1, /) -> bytes:
        self._begin_reading()
        return self._read_once(self._size if _index(size) < 0 else size)

    def _read_once(self, size: int) -> bytes:
        self._write_out()
        return self._take(size) if self._ahead else self.raw.read(size)

    def peek(self, size: int = 0, /) -> bytes:
        self._begin_reading()
        return self._ahead[self._at:] if self._ahead or self._fill() else b''

    def readline(self, size: int | None = -1, /) -> bytes:
        self._begin_reading()
        return self._take_line(_count_in(size))

    def write(self, data: bytes, /) -> int:
        self._switch()
        self._require(self.raw._writes, 'write')
        return self._put(_bytes_of(data))

    def _put(self, data: bytes) -> int:
        self._rewind()
        if len(self._pending) + len(data) > self._size:
            self._write_out()
        self._pending += data
        if len(data) > self._size:
            self._write_out()
        return len(data)

    def tell(self) -> int:
        self._switch()
        return self.raw.tell() - (len(self._ahead) - self._at) + len(self._pending)

    def seek(self, offset: int, whence: int = SEEK_SET, /) -> int:
        if whence not in range(3):
            raise ValueError(f'whence value {whence} unsupported')
        self._switch()
        self._require(self.seekable(), 'File or stream is not seekable.')
        if self._ahead and whence != SEEK_END:
            start = self.raw.tell() - len(self._ahead)
            place = self._at + offset if whence == SEEK_CUR else offset - start
            if 0 <= place <= len(self._ahead):
                self._at = place
                self._take(0)
                return start + place
        self._write_out()
        position = self.raw.seek(offset - (len(self._ahead) - self._at) * (whence == SEEK_CUR), whence)
        self._take(-1)
        return position


class BufferedReader(_Buffered): pass
class BufferedWriter(_Buffered): pass
class BufferedRandom(_Buffered): pass


