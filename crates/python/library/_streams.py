# `print` and its kin, for a program whose output is buffered, or may go elsewhere than to the console.
import io as _io


def _write(text: str) -> None:
    _stdout.write(text)


def _write_error(text: str) -> None:
    _stderr.write(text)


class _Unbuffered(_io.TextIOWrapper):
    # Its presence tells `logging` that a write is one step.
    __console__ = None
    write_through = True

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f'write() argument must be str, not {type(text).__name__}')
        self.buffer.write(text.encode())
        return len(text)

    def flush(self) -> None:
        self._require()

    def close(self) -> None:
        self.buffer.close()

    _flush = flush


def _standard_stream(descriptor: int, name: str, device: str | None) -> _io.TextIOWrapper:
    raw = _io._new(_io.FileIO, descriptor, name, 'wb', False)
    if device is None:
        return _io._new(_Unbuffered, raw, 'w', 'utf-8', 'strict', '\n', False)
    buffer = _io._new(_io.BufferedWriter, raw, 1024 if device == 'tty' else _io._BLOCK_SIZE)
    return _io._new(_io.TextIOWrapper, buffer, 'w', 'utf-8', 'strict', '\n', device == 'tty')


def _open_streams(device: str | None) -> None:
    """The host calls it before anything else is loaded."""
    global _stdout, _stderr
    _stdout, _stderr = _standard_stream(1, '<stdout>', device), _standard_stream(2, '<stderr>', None)
    _io._standard.append(_stdout)


def print(*args: object, sep: str = None, end: str = None, file: object = None, flush: bool = False) -> None:
    sep = ' ' if sep is None else _separator('sep', sep)
    end = '\n' if end is None else _separator('end', end)
    if not (file is None or file is _stdout or file is _stderr):
        return _print_to(file, args, sep, end, flush)
    file = _stdout if file is None else file
    file.write(sep.join([str(item) for item in args]) + end)
    if flush:
        file.flush()


def sys_write(*args: object) -> None:
    _write_all(1, ' '.join([str(item) for item in args]).encode())
