# What an exec can start: another of the program's files, or one of five small tools.
import io as _io

_TOOL_FOLDERS = ('/bin', '/usr/bin', '/usr/local/bin')


def _replace_with(path: str, args: list, searches: bool) -> None:
    if not isinstance(args, (list, tuple)):
        raise TypeError('execv() arg 2 must be a tuple or list')
    if not args or not args[0]:
        raise ValueError(f"execv() arg 2 {'first element cannot' if args else 'must not'} be empty")
    path, args = _path(path), tuple([_path(word) for word in args])
    folder, slash, name = path.rpartition('/')
    is_installed = folder in _TOOL_FOLDERS or (searches and not slash)
    if is_installed and name in _TOOLS:
        program = _run_tool, name, *_options_and_operands(name, args[1:])
    elif is_installed and name in ('python', 'python3') and args[1:] and not args[1].startswith('-'):
        program = _run_file, _file_to_run(args[1]), args[1:]
    elif is_installed or path.startswith('/'):
        _unsupported(f"running '{' '.join(args)}'. An exec can start echo, cat, wc, true, false, or a file of the program")
    else:
        _checked(_file('stat', path, True))
        program = _run_file, _file_to_run(path), (path, *args[1:])
    _begin_exec()
    return _replace_program(program)


def _file_to_run(path: str) -> object:
    module = _program_at(path.removeprefix('/home/').removeprefix('./'))
    return module or _unsupported(f"running '{path}', which is none of the program's further Python files")


def _run_file(module: object, args: tuple) -> None:
    # What the top level of a model has left there is not this program's.
    for stream in _io._standard:
        stream._pending = b''
    if (argv := _global('sys', 'argv')) is not None:
        argv[:] = args
    if inherit_signals := _global('_interrupts', '_inherit_signals'):
        inherit_signals()
    _first_thread(_top_level_of(module))


def _run_tool(name: str, options: str, operands: tuple) -> None:
    try:
        status = _TOOLS[name][0](options, operands)
    except OSError as error:
        status = _complain(name, error)
    return _exit(status)


def _complain(name: str, error: OSError) -> int:
    message = ': '.join([part for part in (name, error.filename, error.strerror) if part])
    _io._quietly(lambda: _write_all(2, f'{message}\n'.encode()))
    return 1


def _options_and_operands(name: str, args: tuple) -> tuple:
    options = [word for word in args if word.startswith('-') and word != '-']
    operands = tuple([word for word in args if word not in options])
    if name == 'echo':
        # Its options come first, and from any other word on all is text.
        count = ([word in options and not word[1:].strip('neE') for word in args] + [False]).index(False)
        options, operands = args[:count], args[count:]
    if set(''.join([word[1:] for word in options])) - set(_TOOLS[name][1]):
        _unsupported(f"'{name} {' '.join(options)}'")
    return ''.join(options), operands


def _each_input(name: str, paths: tuple, use: Callable) -> int:
    status = 0
    for path in paths or ['-']:
        try:
            descriptor = 0 if path == '-' else _open_path(path, 0)
        except OSError as error:
            status = _complain(name, error)
        else:
            use(path, descriptor, iter(lambda: _io._read_some(descriptor, 1 << 17), b''))
    return status


def _echo(options: str, words: tuple) -> int:
    _write_all(1, (' '.join(words) + ('' if options else '\n')).encode())
    return 0


def _cat(options: str, paths: tuple) -> int:
    return _each_input('cat', paths, lambda path, descriptor, chunks: any(_write_all(1, chunk) < 0 for chunk in chunks))


def _wc(options: str, paths: tuple) -> int:
    rows, kinds = [], set()

    def count(path: str, descriptor: int, chunks: Iterator) -> None:
        data = b''.join(list(chunks))
        kinds.add(_examine(descriptor)[0])
        rows.append(([data.count(b'\n'), len(data.split()), len(data)], [path] if paths else []))

    status = _each_input('wc', paths, count)
    total = [sum([row[0][column] for row in rows]) for column in range(3)]
    columns = [column for column, letter in enumerate('lwc') if letter in options or not options]
    # As GNU's does, it makes room for the largest count that the sizes allow.
    width = 1 if len(columns) == 1 and len(paths) < 2 else max(len(str(total[2])), 7 * bool(kinds - {_io._FILE}))
    for counts, names in rows + [(total, ['total'])] * (len(paths) > 1):
        _write_all(1, (' '.join([str(counts[column]).rjust(width) for column in columns] + names) + '\n').encode())
    return status


# Each with the letters of its options.
_TOOLS = {'echo': (_echo, 'n'), 'cat': (_cat, ''), 'wc': (_wc, 'lwc'), 'true': (lambda *_: 0, ''), 'false': (lambda *_: 1, '')}
