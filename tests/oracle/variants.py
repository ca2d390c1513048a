"""Rewrites of a program that mean the same, to Python and so to Tessera."""
import ast
import builtins
import io
import random
import re
import tokenize

_WORDS = (
    'except', 'try: finally:', 'join', 't.join()', 'import threading', 'threading.Thread', 'sys_sched', 'sys_sched()',
    'sys_spawn(f)', 'os.fork()', 'is_alive', 'wait', 'task_done', 'unfinished_tasks', 'jobs.queue', 'current_thread',
    'get_ident', 'active_count', 'def main():', 'main()', '@invariant', 'global x', '__init__', 'setattr', 'daemon',
)
_OPTION_LINES = ('# tessera: preempt=off', '# tessera: preempt memory=tso', '# tessera: spurious')
# New names hold words that a search of the text would stumble on.
_PREFIXES = ('except_', 'join_', 'threading_', 'is_alive_', 'wait_', 'my_sys_sched_', 'task_done_', 'z')
# Names whose spelling Tessera gives a meaning, in a model or as a property's parameter
_MEANINGFUL = {'main', 'recover', 'heap', 'stdout', 'disk', 'threads'}


def _remark(chooser: random.Random) -> str:
    return ' '.join(chooser.sample(_WORDS, 5))


def with_comments(source: str, chooser: random.Random) -> str:
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    commented = {token.start[0] for token in tokens if token.type == tokenize.COMMENT}
    ends = {token.start[0] for token in tokens if token.type == tokenize.NEWLINE} - commented
    lines = [
        f'{line}  # {_remark(chooser)}' if number in ends and chooser.random() < 0.5 else line
        for number, line in enumerate(source.split('\n'), 1)
    ]
    return '\n'.join([f"# {' '.join(_WORDS)}", *lines])


def with_docstrings(source: str, chooser: random.Random) -> str:
    lines, tree = source.split('\n'), ast.parse(source)
    owners = [node for node in ast.walk(tree) if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef))]
    for owner in sorted(owners, key=lambda node: node.body[0].lineno, reverse=True):
        first = owner.body[0]
        index = min(node.lineno for node in (first, *getattr(first, 'decorator_list', ()))) - 1
        indent = lines[index][:first.col_offset]
        if ast.get_docstring(owner) is None and not indent.strip():
            text = ' '.join(_WORDS) if owner is tree else _remark(chooser)
            lines[index:index] = [f'{indent}"""{text}', chooser.choice(_OPTION_LINES), f'{indent}"""']
    return '\n'.join(lines)


def _variables(tree: ast.AST) -> list[str]:
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]


def _renamable(tree: ast.Module, source: str) -> set[str]:
    """Variables whose spelling shows nowhere else: not as an attribute, a keyword, a function's name or an option."""
    bound, kept = set(), _MEANINGFUL | set(vars(builtins))
    for node in ast.walk(tree):
        match node:
            case ast.Name(ctx=ast.Store()):
                bound.add(node.id)
            case ast.arg():
                bound.add(node.arg)
            case ast.Attribute(attr=name) | ast.keyword(arg=name):
                kept.add(name)
            case ast.FunctionDef(name=name):
                kept.add(name)
            case ast.ClassDef():
                # A class's variables are attributes, which the library may read, as it does `daemon`.
                members = [member for member in node.body if not isinstance(member, ast.FunctionDef)]
                kept |= {node.name, *(name for member in members for name in _variables(member))}
            case ast.MatchAs(name=name) | ast.MatchStar(name=name) | ast.ExceptHandler(name=name):
                kept.add(name)
            case ast.alias():
                kept.add(node.asname or node.name)
            case ast.Dict():
                kept |= {key.value for key in node.keys if isinstance(key, ast.Constant)}
            case ast.Subscript(slice=ast.Constant(value=key)) | ast.Call(args=[ast.Constant(value=key), *_]):
                kept.add(key)
    for options in re.findall(r'# tessera:.*', source):
        kept |= set(re.findall(r'\w+', options))
    return {name for name in bound - kept if not name.startswith('__')}


def with_other_names(source: str, chooser: random.Random) -> str:
    tree = ast.parse(source)
    new_names = {name: chooser.choice(_PREFIXES) + name for name in sorted(_renamable(tree, source))}
    # Columns count bytes.
    lines = source.encode().split(b'\n')
    spans = [
        (node.lineno - 1, node.col_offset, node.end_col_offset, 1 if isinstance(node, (ast.Name, ast.arg)) else 0)
        for node in ast.walk(tree) if isinstance(node, (ast.Name, ast.arg, ast.Global, ast.Nonlocal))
    ]
    for row, start, end, most_words in sorted(spans, reverse=True):
        text = lines[row][start:end].decode()
        renamed = re.sub(r'\w+', lambda word: new_names.get(word[0], word[0]), text, count=most_words)
        lines[row] = lines[row][:start] + renamed.encode() + lines[row][end:]
    rewritten = b'\n'.join(lines).decode()
    # Columns within an f-string can be wrong, which must not pass for a fault of Tessera's.
    assert _variables(ast.parse(rewritten)) == [new_names.get(name, name) for name in _variables(tree)]
    return rewritten


def variants(source: str, seed: int) -> dict[str, str]:
    rewrites = {'comments': with_comments, 'docstrings': with_docstrings, 'names': with_other_names}
    return {name: rewrite(source, random.Random(seed)) for name, rewrite in rewrites.items()}
