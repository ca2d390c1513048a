"""Prints as JSON random models that change files, each with every output that a power loss can give it.

Those come by brute force: each moment, and each subset of the changes so far that no sync has secured.
"""

import itertools
import json
import random
import sys

NAMES = ['a', 'b', 'd/a']
MODEL = '''\
# tessera: crashes=1
import os
def main():
    os.mkdir('d')
    os.write(os.open('a', os.O_CREAT | os.O_WRONLY), b'old')
    os.sync()
    print('ready')
{body}
def recover():
    print([open(name).read() if os.path.exists(name) else None for name in {names}])
'''


def state_after(changes: list[tuple]) -> tuple[dict, dict]:
    """Inodes by name, and the size and the bytes by place of each inode."""
    names, files = {'a': 0}, {0: (3, dict(enumerate('old')))}
    for kind, subject, *details in changes:
        if kind == 'names':
            names.update(subject)
            continue
        size, data = files.get(subject, (0, {}))
        if kind == 'data':
            data = data | dict(enumerate(details[1], details[0]))
        else:
            size, data = details[0], {place: it for place, it in data.items() if kind == 'grow' or place < details[0]}
        files[subject] = size, data
    return {name: inode for name, inode in names.items() if inode is not None}, files


def listing(changes: list[tuple]) -> str:
    names, files = state_after(changes)
    text = lambda size, data: ''.join(data.get(place, '\0') for place in range(size))
    return f'{[text(*files.get(names[name], (0, {}))) if name in names else None for name in NAMES]}\n'


def next_call(dice: random.Random, changes: list[tuple]) -> tuple[str, list[tuple], object]:
    """Its code, its changes, and a test for the earlier changes that it secures."""
    names, files = state_after(changes)
    name, other, nothing = dice.choice(NAMES), dice.choice(NAMES), lambda change: False
    if name not in names:
        return f'os.open({name!r}, os.O_CREAT)', [('names', {name: len(changes) + 1})], nothing
    inode, offset, text = names[name], dice.randrange(4), dice.choice(['x', 'yz'])
    size, folder = files.get(inode, (0, {}))[0], dice.choice(['.', 'd'])
    resize = lambda new: [('grow' if new > size else 'cut', inode, new)] * (new != size)
    writing = (f'f = os.open({name!r}, os.O_WRONLY); os.lseek(f, {offset}, 0); os.write(f, {text.encode()})',
               [('data', inode, offset, text)] + resize(max(size, offset + len(text))), nothing)
    calls = [
        writing, writing, (f'os.truncate({name!r}, {offset})', resize(offset), nothing),
        (f'os.unlink({name!r})', [('names', {name: None})], nothing),
        (f'os.fsync(os.open({name!r}, 0))', [], lambda change: change[1] == inode),
        (f'os.fsync(os.open({folder!r}, 0))', [],
         lambda change: change[0] == 'names' and any(('/' in it) == (folder == 'd') for it in change[1])),
    ]
    if names.get(other) != inode:
        calls += [(f'os.rename({name!r}, {other!r})', [('names', {name: None, other: inode})], nothing)] * 2
    if other not in names:
        calls.append((f'os.link({name!r}, {other!r})', [('names', {other: inode})], nothing))
    return dice.choice(calls)


def case(seed: int) -> dict:
    """Each call prints its number, so an output tells when the power failed."""
    dice, lines, changes, secured, printed = random.Random(seed), [], [], set(), 'ready\n'
    outputs = {printed + listing([])}
    for number in range(7):
        code, added, secures = next_call(dice, changes)
        secured |= {place for place, change in enumerate(changes) if secures(change)}
        changes, printed = changes + added, f'{printed}{number}\n'
        lines.append(f'    {code}; print({number})')
        for kept in itertools.product(*[[True] if place in secured else [False, True] for place in range(len(changes))]):
            outputs.add(printed + listing(list(itertools.compress(changes, kept))))
    source = MODEL.format(body='\n'.join(lines + ["    os.listdir()"]), names=NAMES)
    return {'source': f'{source}# seed {seed}\n', 'is_exact': True, 'outputs': sorted(outputs | {printed})}


json.dump([case(seed) for seed in range(*map(int, sys.argv[1:]))], sys.stdout)
