maxsize = 2 ** 63 - 1
byteorder = 'little'
# The host's.
exit = exit


class _Console:
    __constant__ = True
    # Tells `print` to write its whole line in one step.
    __console__ = True

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f'write() argument must be str, not {type(text).__name__}')
        _write(text)
        return len(text)

    def writelines(self, lines: Iterable, /) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        pass


# There is one console.
stdout = _Console()
stderr = _Console()


def exception() -> BaseException | None:
    return _handled()


def exc_info() -> tuple:
    return (None, None, None) if _handled() is None else (type(_handled()), _handled(), None)


def intern(string: str, /) -> str:
    return string


def setrecursionlimit(limit: int, /) -> None:
    # The limit on calls is fixed, and passing it is reported.
    _index(limit)
