"""A script while it is being written, and the small pieces that all of its parts use."""
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar('T')
Lines = list[str]
# What each of a few threads does with one shared object
Roles = list[Lines]

# In a line, `@T.` stands for the way to reach a name in `threading`, and `@note(x)` for making `x` part of the output.
THREADING, NOTE = '@T.', '@note('


def block(header: str, *bodies: Lines) -> Lines:
    return [f'{header}:', *(f'    {line}' for line in [line for body in bodies for line in body] or ['pass'])]


def note(expression: str) -> Lines:
    return [f'{NOTE}{expression})']


class Draft:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.setup: Lines = []
        # What the main thread notes after it has joined the others
        self.results: list[str] = []
        # Variables that threads assign to, and so must declare
        self.variables: list[str] = []
        self._uses: dict[str, int] = {}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *options: T) -> T:
        return self.random.choice(options)

    def some(self, options: Sequence[T], least: int, most: int) -> list[T]:
        return [self.random.choice(options) for _ in range(self.random.randint(least, most))]

    def name(self, stem: str) -> str:
        self._uses[stem] = self._uses.get(stem, 0) + 1
        return f'{stem}{self._uses[stem]}'

    def define(self, stem: str, value: str) -> str:
        name = self.name(stem)
        self.setup.append(f'{name} = {value}')
        return name

    def define_class(self, stem: str, base: str, *members: Lines) -> str:
        name = self.name(stem)
        self.setup += block(f'class {name}({base})' if base else f'class {name}', *members)
        return name

    def catching(self, exception: str, body: Lines) -> Lines:
        """Now and then the exception is left to end the thread."""
        if self.chance(0.1):
            return body
        return block('try', body) + block(f'except {exception}', note(repr(exception.rpartition('.')[2])))

    def mix(self, roles: Roles, extras: Roles, probability: float = 0.5) -> Roles:
        """Adds an extra before or after one of the roles, or as a role of its own."""
        roles = list(roles)
        while self.chance(probability):
            extra, place = self.pick(*extras), self.random.randrange(len(roles) + 1)
            if place == len(roles):
                roles.append(extra)
            else:
                roles[place] = self.pick(extra + roles[place], roles[place] + extra)
            probability /= 2
        return roles
