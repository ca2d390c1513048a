

# Part of `mosaic`: standard input. The host has the text, so a process's state holds only how far it has read.


class _StandardInput:
    __lacks__ = '''
        __del__ buffer close closed detach encoding errors fileno line_buffering mode name newlines
        readable reconfigure seek seekable tell truncate writable write write_through writelines
    '''

    def __init__(self) -> None:
        self._offset = 0

    def _take(self, size: int | None, is_line: bool) -> str:
        size = -1 if size is None else _index(size)
        _fine_interrupt()
        if self._offset is None:
            raise ValueError('I/O operation on closed file.')
        if self._offset < 0:
            return ''
        text, self._offset = _read_input(self._offset, size, is_line)
        return text

    def _become_empty(self) -> None:
        self._offset = -1

    def read(self, size: int = -1, /) -> str:
        return self._take(size, False)

    def readline(self, size: int = -1, /) -> str:
        return self._take(_index(size), True)

    def readlines(self, hint: int = -1, /) -> list:
        lines, length = [], 0
        for line in self:
            lines.append(line)
            length += len(line)
            if hint is not None and 0 < hint < length:
                break
        return lines

    def __iter__(self) -> Iterator:
        return self

    def __next__(self) -> str:
        if line := self._take(None, True):
            return line
        raise StopIteration

    def __enter__(self) -> object:
        return self

    def __exit__(self, *error: object) -> None:
        _fine_interrupt()
        self._offset = None

    def isatty(self) -> bool:
        return False

    def flush(self) -> None:
        pass


_stdin = _StandardInput()


def input(prompt: object = '', /) -> str:
    if prompt := str(prompt):
        _write(prompt)
    if line := _stdin._take(None, True):
        return line.removesuffix('\n')
    raise EOFError('EOF when reading a line')
