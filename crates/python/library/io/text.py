def _whole_characters(data: bytes) -> int:
    """The length of UTF-8 without a last character that is cut short."""
    for back in range(1, min(len(data), 3) + 1):
        if not 0x80 <= data[-back] < 0xC0:
            return len(data) - back if data[-back] >= (0xC0, 0xE0, 0xF0)[back - 1] else len(data)
    return len(data)


class TextIOWrapper(_Layer):
    __lacks__ = '__del__ detach newlines reconfigure'
    buffer = encoding = errors = line_buffering = None
    write_through = _is_iterating = False

    def _init(self, buffer: _Buffered, mode: str, encoding: str, errors: str, newline: str | None, by_line: bool) -> object:
        self._below = self.buffer = buffer
        self.mode, self.encoding, self.errors, self._newline, self.line_buffering = mode, encoding, errors, newline, by_line
        self._ahead, self._at, self._undecoded, self._pending = '', 0, b'', b''
        return self

    def __repr__(self) -> str:
        return f'<_io.TextIOWrapper name={self.name!r} mode={self.mode!r} encoding={self.encoding!r}>'

    def _close_below(self) -> None:
        self.buffer.raw.close()

    def _hand_down(self) -> None:
        data, self._pending = self._pending, b''
        if data:
            self.buffer._put(data)

    def _flush(self) -> None:
        self._is_iterating = False
        self._hand_down()
        self.buffer._flush()

    def _drop_ahead(self) -> None:
        self._ahead, self._at, self._undecoded = '', 0, b''

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f'write() argument must be str, not {type(text).__name__}')
        self._switch()
        self._require(self.writable(), 'not writable')
        data = text.replace('\n', self._newline or '\n').encode(self.encoding, self.errors)
        self._drop_ahead()
        if len(self._pending) + len(data) > DEFAULT_BUFFER_SIZE:
            self._hand_down()
        self._pending += data
        if self.line_buffering and ('\n' in text or '\r' in text):
            self._flush()
        elif len(self._pending) >= DEFAULT_BUFFER_SIZE:
            self._hand_down()
        return len(text)

    def _fill(self) -> bool:
        while True:
            chunk = self.buffer._read_once(DEFAULT_BUFFER_SIZE)
            data = self._undecoded + chunk
            # The next chunk may finish a character or a line end.
            end = len(data) if not chunk else len(data) - 1 if data.endswith(b'\r') else _whole_characters(data)
            self._ahead += data[:end].decode(self.encoding, self.errors)
            self._undecoded = data[end:]
            if end or not chunk:
                return end > 0

    def _line_length(self) -> int:
        ending = self._newline or '\n'
        end = self._ahead.find(ending, self._at)
        if not self._newline and (early := self._ahead.find('\r', self._at, None if end < 0 else max(end - 1, 0))) >= 0:
            end = early
        return end if end < 0 else end + len(ending) - self._at

    def _translated(self, text: str) -> str:
        if self._newline is not None:
            return text
        if text.endswith('\r') and self._ahead.startswith('\n', self._at):
            self._take(1)
        return text.replace('\r\n', '\n').replace('\r', '\n')

    def _begin_reading(self) -> None:
        self._switch()
        self._require(self.readable(), 'not readable')
        self._hand_down()

    def read(self, size: int | None = -1, /) -> str:
        size, text = _count_in(size), ''
        self._begin_reading()
        while len(text) != size and (self._ahead or self._fill()):
            text += self._translated(self._take(size - len(text) if size > 0 else -1))
        return text

    def readline(self, size: int = -1, /) -> str:
        size = _index(size)
        if not self.readable():
            # CPython does so before it finds out.
            self._hand_down()
        self._begin_reading()
        return self._translated(self._take_line(size))

    def __next__(self) -> str:
        line = self.readline()
        self._is_iterating = bool(line)
        if line:
            return line
        raise StopIteration

    def tell(self) -> int:
        self._require(self.seekable(), 'underlying stream is not seekable')
        if self._is_iterating:
            raise OSError('telling position disabled by \'next()\' call')
        self.flush()
        return self.buffer.tell() - len(self._ahead[self._at:].encode(self.encoding, self.errors) + self._undecoded)

    def seek(self, cookie: int, whence: int = SEEK_SET, /) -> int:
        self._require(self.seekable(), 'underlying stream is not seekable')
        if whence not in range(3):
            raise ValueError(f'invalid whence ({whence}, should be 0, 1 or 2)')
        self._require(not (whence and cookie), f"can't do nonzero {'end' if whence == SEEK_END else 'cur'}-relative seeks")
        if cookie < 0:
            raise ValueError(f'negative seek position {cookie}')
        cookie = self.tell() if whence == SEEK_CUR else cookie
        self.flush()
        self._drop_ahead()
        return self.buffer.seek(cookie, SEEK_SET if whence == SEEK_CUR else whence)


