sep, curdir, pardir = '/', '.', '..'


def _status(path: object, follows_link: bool = True) -> tuple | None:
    found = _file('stat', _path(path), follows_link)
    return found if type(found) is tuple else None


def _is_of_kind(kind: int, path: object, follows_link: bool = True) -> bool:
    return (_status(path, follows_link) or (0,))[0] >> 12 == kind


def exists(path: object) -> bool: return _status(path) is not None
def lexists(path: object) -> bool: return _status(path, False) is not None
def isfile(path: object) -> bool: return _is_of_kind(0o10, path)
def isdir(s: object) -> bool: return _is_of_kind(0o4, s)
def islink(path: object) -> bool: return _is_of_kind(0o12, path, False)
def getsize(filename: object) -> int: return _checked(_file('stat', _path(filename), True), filename)[3]
def isabs(s: object) -> bool: return _path(s).startswith('/')
def basename(p: object) -> str: return split(p)[1]
def dirname(p: object) -> str: return split(p)[0]


def samefile(f1: object, f2: object) -> bool:
    one, other = [_checked(_file('stat', _path(path), True), path)[1] for path in (f1, f2)]
    return one == other


def join(a: object, *p: object) -> str:
    path = _path(a)
    for part in [_path(part) for part in p]:
        path = part if isabs(part) else path + part if path[-1:] in '/' else f'{path}/{part}'
    return path


def split(p: object) -> tuple:
    head, slash, tail = _path(p).rpartition('/')
    return head.rstrip('/') or head + slash, tail


def splitext(p: object) -> tuple:
    path = _path(p)
    dot = path.rfind('.') if '.' in basename(path).lstrip('.') else len(path)
    return path[:dot], path[dot:]


def normpath(path: object) -> str:
    path, names = _path(path), []
    root = '//' if path.startswith('//') and path[2:3] != '/' else '/' * isabs(path)
    for name in path.split('/'):
        if name == '..' and (root or names[-1:] not in ([], ['..'])):
            del names[-1:]
        elif name not in ('', '.'):
            names.append(name)
    return root + '/'.join(names) or '.'


def abspath(path: object) -> str:
    return normpath(path if isabs(path) else join(_checked(_working_directory()).decode(), path))


def realpath(filename: object, *, strict: bool = False) -> str:
    path, names, links = '/' if isabs(filename) else abspath('.'), _path(filename).split('/'), 0
    while names:
        path = normpath(join(path, names.pop(0)))
        if type(target := _file('readlink', path)) is bytes and links < 40:
            path, links = '/' if target.startswith(b'/') else dirname(path), links + 1
            names[:0] = target.decode().split('/')
    if strict:
        getsize(path)
    return path
