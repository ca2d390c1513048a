"""Small random programs over the POSIX calls. Each prints all that its calls give, errors included."""

import random

PRELUDE = '''\
import fcntl, mmap, os, signal, sys
def show(call):
    try:
        result = call()
    except (OSError, ValueError) as error:
        result = (type(error).__name__, str(error) if getattr(error, 'errno', None) else '')
    print(repr(result), flush=True)
def status(found):
    return oct(found.st_mode >> 12), found.st_mode >> 12 != 4 and (found.st_size, found.st_nlink)
'''
PATHS = ['a', 'a', 'a', 'b', 'b', 'c', 'd', 'd', 'd/a', 'd/e', 'd/../b', 'a/', 'd/', 'd/.', './c', 'a/x', '']
FLAGS = ['O_CREAT', 'O_CREAT', 'O_EXCL', 'O_TRUNC', 'O_APPEND', 'O_NOFOLLOW']
SIGNALS = ['signal.SIGUSR1', 'signal.SIGUSR2', 'signal.SIGCHLD']


def name_call(dice: random.Random) -> str:
    one, other = repr(dice.choice(PATHS)), repr(dice.choice(PATHS))
    return dice.choice([
        f'os.mkdir({one})', f'os.rmdir({one})', f'os.unlink({one})', f'os.rename({one}, {other})',
        f'os.replace({one}, {other})', f'os.link({one}, {other})', f'os.symlink({one.replace("..", ".")}, {other})',
        f'os.readlink({one})', f'sorted(os.listdir({one}))', f'status(os.stat({one}))', f'status(os.lstat({one}))',
        f'os.truncate({one}, {dice.randrange(-1, 6)})', f'os.makedirs({one}, exist_ok={dice.random() < 0.5})',
        f'os.path.{dice.choice(["exists", "isdir", "isfile", "islink", "split", "normpath", "splitext"])}({one})',
        f'open({one}, {dice.choice("wax")!r}).write("text")', f'open({one}).read()',
        f'os.path.realpath({one}).removeprefix(os.getcwd())',
    ])


def descriptor_call(dice: random.Random) -> str:
    one, other = dice.randrange(3, 6), dice.randrange(3, 7)
    flags = [dice.choice(['O_RDONLY', 'O_WRONLY', 'O_RDWR', 'O_RDWR']), *dice.sample(FLAGS, dice.randrange(3))]
    opening = f'os.open({dice.choice(PATHS[:9])!r}, {" | ".join("os." + flag for flag in flags)})'
    return dice.choice([
        opening, opening, f'os.close({one})', f'os.dup({one})', f'os.dup2({one}, {other})', f'os.read({one}, 3)',
        f'os.read({one}, 9)', f'os.write({one}, b"{dice.randrange(1000)}")', f'os.write({one}, b"xy")',
        f'os.path.isfile("a") and os.ftruncate({one}, {dice.randrange(5)})', f'status(os.fstat({one}))',
        f'os.fstat({one}).st_mode >> 12 == 8 and os.lseek({one}, {dice.randrange(-2, 5)}, {dice.randrange(3)})',
        f'fcntl.flock({one}, fcntl.LOCK_{dice.choice(["SH", "EX", "UN"])} | fcntl.LOCK_NB)',
        f'os.get_inheritable({one})', f'os.fsync({one})',
    ])


def names_and_descriptors(dice: random.Random) -> list[str]:
    lines = ["open('a', 'w').write('first')", "os.mkdir('d')", "os.open('a', os.O_RDWR)", "os.open('b', os.O_RDWR | os.O_CREAT)"]
    share = dice.random()
    return lines + [f'show(lambda: {(name_call if dice.random() < share else descriptor_call)(dice)})' for _ in range(40)]


def file_objects(dice: random.Random) -> list[str]:
    """`peek` shows what has left the buffers."""
    mode = dice.choice(['r', 'w', 'a', 'r+', 'r+', 'w+', 'a+']) + dice.choice(['', 'b'])
    is_binary = 'b' in mode
    extra = dice.choice(['', ', 0', ', 8'] if is_binary else ['', ', 1', ', newline=""', ', newline="\\r\\n"'])
    lines = ["peek = lambda: (os.path.getsize('a'), open('a', 'rb').read()[:30])",
             r"open('a', 'wb').write('one\ntwo\r\n三\rfour'.encode())", f"file = open('a', {mode!r}{extra})"]
    encode = '.encode()' * is_binary
    for _ in range(14):
        text = dice.choice(["'x'", r"'y\n'", "'z' * 5", "'long' * 1100", "'w' * 8192"][:3 if '+' in mode else 5])
        call = dice.choice([
            f'file.write(({text}){encode})', f'file.write(({text}){encode})', 'file.flush()', 'file.read()',
            'file.read(2)', 'file.readline()', 'file.readline(2)', 'file.readlines()', 'file.seek(0)', 'file.seek(0, 2)',
            *(['file.tell()', 'file.seek(2)', 'file.flush() or file.truncate(3)'] if is_binary else []),
        ])
        # Between a write and a read, releases of CPython 3.11 differ on whether they flush.
        lines.append(f'show(lambda: ({call}, {"file.flush(), " * ("+" in mode)}peek()))')
    return lines + [dice.choice(['file.close()', 'file = None']), 'show(peek)']


def own_signals(dice: random.Random) -> list[str]:
    # One way for each program, since Linux keeps what each of them leaves pending apart.
    send = dice.choice(['os.kill(os.getpid(), {})', 'signal.raise_signal({})'])
    lines = ["def handle(number, frame): print('handled', number, flush=True)"]
    for _ in range(14):
        chosen = dice.choice(SIGNALS)
        lines.append('show(lambda: %s)' % dice.choice([
            f'callable(signal.signal({chosen}, {dice.choice(["handle", "handle", "signal.SIG_IGN", "signal.SIG_DFL"])}))',
            f'sorted(signal.pthread_sigmask(signal.SIG_{dice.choice(["BLOCK", "BLOCK", "UNBLOCK", "SETMASK"])}, '
            f'[{", ".join(dice.sample(SIGNALS, 2))}]))', 'sorted(signal.sigpending())',
            send.format(chosen), send.format(chosen),
            f'{chosen} in signal.sigpending() and signal.sigwait([{chosen}])',
        ]))
    return [f'signal.signal({it}, lambda *_: None)' for it in SIGNALS[:2] if dice.random() < 0.8] + lines


def process_step(dice: random.Random, name: str) -> str:
    return dice.choice([
        f'os.write(log, b"{name}")', f'os.write(os.open("log", os.O_WRONLY | os.O_APPEND), b"{name.upper()}")',
        f'print("{name}")', f'print("{name}", flush=True)', f'file.write("{name}")', 'file.flush()',
        f'os.write(writer, b"{name}")', 'os.lseek(log, 0, 0)', 'os.dup2(log, 1)' if name != 'p' else 'pass',
        'show(lambda: os.rename("log", "old") or os.rename("old", "log"))' if name == 'p' else 'os.path.exists("old")',
        f'fcntl.flock(os.open("lock", os.O_CREAT), fcntl.LOCK_SH)', f'pages[{dice.randrange(2)}] += 1',
    ]).replace('os.open("log", os.O_WRONLY', 'os.open("log", os.O_CREAT | os.O_WRONLY')


def processes(dice: random.Random) -> list[str]:
    ending = dice.choice([
        'os._exit(3)', 'sys.exit(4)', 'os.execvp("echo", ["echo", "a", "b"])', 'os.execlp("false", "false")',
        'os.dup2(os.open("lock", os.O_CREAT), 0); os.execvp("wc", ["wc"])', 'os.execv("/bin/cat", ["cat", "buffered"])',
        'os.kill(os.getpid(), signal.SIGTERM)',
    ])
    interference = dice.choice(['pass', 'pass', 'os.kill(child, signal.SIGKILL)', 'os.kill(child, signal.SIGTERM)'])
    return [
        '# tessera: racy=pages', 'log = os.open("log", os.O_RDWR | os.O_CREAT)', 'file = open("buffered", "w")',
        'reader, writer = os.pipe()', 'pages = mmap.mmap(-1, 2)', process_step(dice, 'p'), 'child = os.fork()',
        'if child == 0:', *('    ' + process_step(dice, 'c') for _ in range(3)), '    ' + ending,
        process_step(dice, 'p'), process_step(dice, 'p'), interference, 'os.close(writer)', 'ended = os.wait()[1]', 'file.close()',
        'print(ended, os.read(reader, 9), open("log").read(), open("buffered").read(), pages[:])',
    ]


def signals_between_processes(dice: random.Random) -> list[str]:
    chosen = dice.choice(SIGNALS[:2])
    child_step = lambda: dice.choice([f'os.kill(os.getppid(), {chosen})', 'os.write(writer, b"c")', 'os.write(1, b"c")'])
    parent_step = lambda: dice.choice([
        'seen.append("p")', 'seen.append(os.read(reader, 9))', 'os.write(1, b"p")',
        f'signal.pthread_sigmask(signal.SIG_{dice.choice(["BLOCK", "UNBLOCK"])}, [{chosen}, signal.SIGCHLD])',
    ])
    return [
        'seen = []', 'def handle(number, frame): seen.append(number)', f'signal.signal({chosen}, handle)',
        f'signal.signal(signal.SIGCHLD, {dice.choice(["handle", "signal.SIG_DFL", "signal.SIG_IGN"])})',
        'reader, writer = os.pipe()', 'if os.fork() == 0:', *('    ' + child_step() for _ in range(3)), '    os._exit(1)',
        'os.close(writer)', *(parent_step() for _ in range(3)), 'show(lambda: os.wait()[1])',
        'print(seen, sorted(signal.sigpending()))',
    ]


ALONE = [names_and_descriptors, names_and_descriptors, file_objects, file_objects, own_signals]
TOGETHER = [processes, processes, signals_between_processes]


def program(seed: int) -> tuple[str, bool]:
    """With whether it has a single process."""
    subject = (ALONE + TOGETHER)[seed % len(ALONE + TOGETHER)]
    return '# tessera: stdout=pipe\n' + PRELUDE + '\n'.join(subject(random.Random(seed))) + '\n', subject in ALONE
