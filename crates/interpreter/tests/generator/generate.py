"""Prints seeded random programs, each with what CPython prints for it, all separated by NUL.

    python3 generate.py FIRST_SEED COUNT
"""

import io
import random
import re
import sys
import warnings
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from textwrap import indent

import grammar

PRELUDE = Path(__file__).with_name('prelude.py').read_text('utf-8')
VARIABLES = ['a', 'b', 'c', 's', 'xs', 'ys', 'd', 'v']


@dataclass(frozen=True)
class Place:
    """What may be written here."""

    depth: int = 3
    nesting: int = 3
    in_loop: bool = False
    in_function: bool = False
    in_generator: bool = False


def guarded(statement):
    return f'try:\n{indent(statement, "    ")}\nexcept Exception as e:\n    print(kind(e))'


class Writer:
    def __init__(self, chance):
        self.chance = chance
        # Only finished functions are called, so nothing recurses.
        self.callable = {False: [], True: []}
        self.defined = 0

    def fill(self, form, place):
        # `yield` would change what a lambda or comprehension is.
        if 'lambda' in form or ' for ' in form:
            place = replace(place, in_generator=False)
        return re.sub(r'<([a-z]+)>', lambda hole: self.make(hole[1], place), form)

    def pick(self, forms, place):
        return self.fill(self.chance.choice(forms), place)

    def make(self, kind, place):
        if hasattr(self, f'make_{kind}'):
            return getattr(self, f'make_{kind}')(place)
        if kind in grammar.BRANCHES and self.chance.random() < place.depth * 0.26:
            return self.pick(grammar.BRANCHES[kind], replace(place, depth=place.depth - 1))
        return self.chance.choice(grammar.LEAVES[kind])

    def statement(self, place):
        if self.chance.random() < place.nesting * 0.17:
            return self.pick(grammar.COMPOUND, replace(place, nesting=place.nesting - 1))
        # Most are guarded, or the first exception would leave much of a program untried.
        simple = self.pick(grammar.SIMPLE, place)
        return guarded(simple) if self.chance.random() < 0.6 else simple

    def make_block(self, place):
        return '\n' + indent('\n'.join(self.statement(place) for _ in range(self.chance.randint(1, 3))), '    ')

    def make_loop(self, place):
        return self.make_block(replace(place, in_loop=True))

    def make_case(self, place):
        return indent(self.make_block(place), '    ')

    def make_jump(self, place):
        jumps = grammar.RAISES + ['break', 'continue'] * 4 * place.in_loop + ['return <int> % 99'] * 5 * place.in_function
        return self.pick(['', 'if <bool>: '], place) + self.pick(jumps, place)

    def make_yield(self, place):
        return self.pick(['((yield <int> % 99) or 0)', '((yield from <items>) or 0)'] if place.in_generator else ['t(<int>)'], place)

    def invoke(self, is_generator, place):
        return f'{self.chance.choice(self.callable[is_generator][-3:])}({self.pick(grammar.ARGUMENTS, place)})'

    def make_call(self, place):
        if self.callable[True] and self.chance.random() < 0.4:
            return self.pick(['next(kept[-1])', '(kept[-1].close() or 0)', 'kept[-1].send(<index>)', 'kept[-1].throw(Oops())'], place)
        return self.invoke(False, place) if self.callable[False] else self.make('int', place)

    def make_generator(self, place):
        return f'keep({self.invoke(True, place)})' if self.callable[True] else self.make('list', place)

    def make_definition(self, place):
        self.defined += 1
        name, is_generator = f'f{self.defined}', self.chance.random() < 0.4
        parameters = self.chance.choice(grammar.PARAMETERS)
        shared = [variable for variable in VARIABLES if not re.search(rf'\b{variable}\b', parameters)]
        shared = [variable for variable in shared if self.chance.random() < 0.93]
        outer = [variable for variable in shared if place.in_function and variable in 'ab']
        module = [variable for variable in shared if variable not in outer] + ['fuel']
        head = f'def {name}({self.fill(parameters, place)}):\n    global {", ".join(module)}'
        head += f'\n    nonlocal {", ".join(outer)}' * bool(outer) + '\n    if not tick(): return 0'
        inside = Place(nesting=place.nesting + (not place.in_function), in_function=True, in_generator=is_generator)
        known = {kind: names[:] for kind, names in self.callable.items()}
        body = self.make_block(inside) + self.fill('\n    <yield>\n    return <int> % 99', inside) + '\n    yield' * is_generator
        self.callable = known
        self.callable[is_generator].append(name)
        use = f'print(next(keep({name}(1))))' if is_generator else f'print({name}(1))'
        return f'{head}{body}\n{use}'

    def make_class(self, place):
        body = self.make_block(Place(nesting=min(place.nesting, 1)))
        method = self.fill('\n    def __add__(self, b):\n        return super().__add__(<int> % 99)', Place())
        return f'class W(V):{body}{method}\nprint(W(1) + 2, 1 + W(2), V(1) + W(1), [key for key in "abcs" if key in vars(W)])'

    def program(self):
        parts = ['<definition>'] * 2 + [None] * 6
        parts = [self.statement(Place()) if part is None else self.fill(part, Place(nesting=2)) for part in parts]
        return ''.join(f'{guarded(part)}\n' for part in parts + [f'print({", ".join(VARIABLES)})'])


def case(seed):
    chance = random.Random(seed)
    while True:
        text = PRELUDE + Writer(chance).program()
        try:
            code = compile(text, 'program', 'exec')
            break
        except SyntaxError:
            # The grammar is looser than Python's, for instance about where a walrus may stand.
            continue
    output = io.StringIO()
    namespace = {'__name__': '__main__', 'print': partial(print, file=output)}
    exec(code, namespace)
    return text, output.getvalue()


if __name__ == '__main__':
    warnings.simplefilter('ignore')
    # Generators that are left unfinished complain when they are dropped.
    sys.unraisablehook = lambda problem: None
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        sys.stdout.buffer.write(''.join(f'{part}\0' for part in case(seed)).encode())
