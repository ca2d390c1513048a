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
        program = _run_tool, name, args[1:]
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


def _run_tool(name: str, args: tuple) -> None:
    try:
        status = _TOOLS[name](args)
    except OSError as error:
        status = _complain(name, error)
    return _exit(status)


def _complain(name: str, error: OSError) -> int:
    message = ': '.join([part for part in (name, error.filename, error.strerror) if part])
    _io._quietly(lambda: _write_all(2, f'{message}\n'.encode()))
    return 1


def _options_and_files(name: str, args: tuple, known: str) -> tuple:
    options = [word for word in args if word.startswith('-') and word != '-']
    if set(''.join([word[1:] for word in options])) - set(known):
        _unsupported(f"'{name} {' '.join(options)}'")
    return ''.join(options), [word for word in args if word not in options]


def _each_input(name: str, paths: list, use: Callable) -> int:
    status = 0
    for path in paths or ['-']:
        try:
            descriptor = 0 if path == '-' else _open_path(path, 0)
        except OSError as error:
            status = _complain(name, error)
        else:
            use(path, descriptor, iter(lambda: _io._read_some(descriptor, 1 << 17), b''))
    return status


def _echo(args: tuple) -> int:
    if args and args[0].startswith('-') and len(args[0]) > 1 and not args[0].strip('-neE'):
        _options_and_files('echo', args[:1], 'n')
        text = ' '.join(args[1:])
    else:
        text = ' '.join(args) + '\n'
    _write_all(1, text.encode())
    return 0


def _cat(args: tuple) -> int:
    copy = lambda path, descriptor, chunks: any(_write_all(1, chunk) < 0 for chunk in chunks)
    return _each_input('cat', _options_and_files('cat', args, '')[1], copy)


def _wc(args: tuple) -> int:
    (options, paths), rows, kinds = _options_and_files('wc', args, 'lwc'), [], set()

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


_TOOLS = {'echo': _echo, 'cat': _cat, 'wc': _wc, 'true': lambda args: 0, 'false': lambda args: 1}
