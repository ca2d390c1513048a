

import os.path as path

name, sep, curdir, pardir, linesep, devnull, error = 'posix', '/', '.', '..', '\n', '/dev/null', OSError
O_RDONLY, O_WRONLY, O_RDWR, O_ACCMODE = range(4)
O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_NONBLOCK = 0o100, 0o200, 0o1000, 0o2000, 0o4000
O_DSYNC, O_SYNC, O_DIRECTORY, O_NOFOLLOW, O_CLOEXEC = 0o10000, 0o4010000, 0o200000, 0o400000, 0o2000000
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
F_OK, W_OK, R_OK = 0, 2, 4


def fspath(path: object) -> str:
    return _path(path)


def strerror(code: int, /) -> str:
    return _ERRORS.get(code) or _unsupported(f'os.strerror({code})')


def open(path: object, flags: int, mode: int = 0o777) -> int:
    return _open_path(path, _index(flags) | O_CLOEXEC)


def fdopen(fd: int, *args: object, **keywords: object) -> object:
    return _global('io', 'open')(_index(fd), *args, **keywords)


def close(fd: int) -> None:
    _checked(_close(_index(fd)))


def read(fd: int, length: int, /) -> bytes:
    _checked(-22 if _index(length) < 0 else 0)
    if fd == 0 and _has_input():
        _fine_interrupt()
    return _checked(_read(_index(fd), _index(length)))


def write(fd: int, data: bytes, /) -> int:
    return _write_all(_index(fd), _bytes_of(data))


def pipe() -> tuple: return _pipe(65536, True)
def dup(fd: int, /) -> int: return _checked(_file('dup', _index(fd), None, True))
def dup2(fd: int, fd2: int, inheritable: bool = True) -> int: return _checked(_file('dup', _index(fd), _index(fd2), not inheritable))
def get_inheritable(fd: int, /) -> bool: return not _checked(_examine(_index(fd)))[5]
def set_inheritable(fd: int, inheritable: bool, /) -> None: _checked(_set_closes_on_exec(_index(fd), not inheritable))
def isatty(fd: int, /) -> bool: return _is_terminal(_index(fd))
def lseek(fd: int, position: int, how: int, /) -> int: return _checked(_file('lseek', _index(fd), _index(position), _index(how)))
def ftruncate(fd: int, length: int, /) -> None: _checked(_file('truncate', _index(fd), _index(length)))
def fsync(fd: object) -> None: _checked(_file('fsync', _descriptor_of(fd)))
def sync() -> None: sys_sync()
def getcwd() -> str: return _checked(_working_directory()).decode()


def _subject(path: object) -> int | str:
    return _index(path) if isinstance(path, int) else _path(path)


def _on_paths(call: str, *paths: object) -> object:
    return _checked(_file(call, *[_path(path) for path in paths]), *paths)


def truncate(path: object, length: int) -> None: _checked(_file('truncate', _subject(path), _index(length)), path)
def rename(src: object, dst: object) -> None: _on_paths('rename', src, dst)
def link(src: object, dst: object) -> None: _on_paths('link', src, dst)
def symlink(src: object, dst: object, target_is_directory: bool = False) -> None: _on_paths('symlink', src, dst)
def readlink(path: object) -> str: return _on_paths('readlink', path).decode()
def unlink(path: object) -> None: _on_paths('unlink', path)
def mkdir(path: object, mode: int = 0o777) -> None: _on_paths('mkdir', path)
def rmdir(path: object) -> None: _on_paths('rmdir', path)
def chdir(path: object) -> None: _on_paths('chdir', path)
def listdir(path: object = None) -> list: return _on_paths('listdir', '.' if path is None else path).decode().split('/')[:-1]


fdatasync, replace, remove = fsync, rename, unlink


def access(path: object, mode: int) -> bool:
    return type(_file('stat', _path(path), True)) is tuple


def makedirs(name: object, mode: int = 0o777, exist_ok: bool = False) -> None:
    parent = path.dirname(_path(name).rstrip('/'))
    if parent and not path.exists(parent):
        try:
            makedirs(parent, exist_ok=exist_ok)
        except FileExistsError:
            pass
    try:
        mkdir(name)
    except OSError:
        if not (exist_ok and path.isdir(name)):
            raise


class _Status:
    __lacks__ = '''
        st_atime st_atime_ns st_blksize st_blocks st_ctime st_ctime_ns st_gid st_mtime st_mtime_ns st_rdev st_uid
    '''
    __unshared__ = True
    st_dev = 1

    def __init__(self, numbers: tuple) -> None:
        self.st_mode, self.st_ino, self.st_nlink, self.st_size = numbers

    def __repr__(self) -> str:
        return f'os.stat_result(st_mode={self.st_mode}, st_ino={self.st_ino}, st_nlink={self.st_nlink}, st_size={self.st_size})'

    def __bool__(self) -> bool:
        return True

    def _refuse(self, *args: object) -> None:
        _unsupported('a stat_result as a tuple')

    __getitem__ = __iter__ = __len__ = __eq__ = _refuse


def stat(path: object, *, follow_symlinks: bool = True) -> _Status:
    return _Status(_checked(_file('stat', _subject(path), bool(follow_symlinks)), path))


def lstat(path: object) -> _Status: return stat(path, follow_symlinks=False)
def fstat(fd: int) -> _Status: return _Status(_checked(_file('stat', _index(fd), True)))
