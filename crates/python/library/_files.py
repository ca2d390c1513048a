# The builtins of a program that opens files or reads its input.
import io as _io
from io import open


class _InputReader(_io.TextIOWrapper):
    _switch = _fine_interrupt
    _is_empty = False

    def _become_empty(self) -> None:
        self._drop_ahead()
        self._is_empty = True

    def _fill(self) -> bool:
        return not self._is_empty and super()._fill()


_stdin = _io._new(_io.FileIO, 0, '<stdin>', 'rb', False)
_stdin = _io._new(_InputReader, _io._new(_io.BufferedReader, _stdin, _io._BLOCK_SIZE), 'r', 'utf-8', 'strict', '\n', False)


def input(prompt: object = '', /) -> str:
    if prompt := str(prompt):
        _write(prompt)
    _io._flush_standard()
    if line := _stdin.readline():
        return line.removesuffix('\n')
    raise EOFError('EOF when reading a line')
