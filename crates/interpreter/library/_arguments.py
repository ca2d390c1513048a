"""Binds the arguments of generated constructors, with the errors that a `def` would give."""


def _listed(names: list) -> str:
    quoted = [repr(name) for name in names]
    return ' and '.join(quoted) if len(quoted) < 3 else ', '.join(quoted[:-1]) + ', and ' + quoted[-1]


def _plural(count: int) -> str:
    return '' if count == 1 else 's'


def bind(function: str, positional: tuple, keyword_only: tuple, optional: tuple, args: tuple, keywords: dict) -> dict:
    """The given arguments by name. `self` is in neither `positional` nor `args`, but messages count it."""
    given = {}
    for place in range(len(args[:len(positional)])):
        given[positional[place]] = args[place]
    for name in keywords:
        if name in given:
            raise TypeError(f'{function}() got multiple values for argument {name!r}')
        if name not in positional and name not in keyword_only:
            raise TypeError(f'{function}() got an unexpected keyword argument {name!r}')
        given[name] = keywords[name]
    if len(args) > len(positional):
        least, most = 1 + len([name for name in positional if name not in optional]), 1 + len(positional)
        takes = f'from {least} to {most}' if least < most else most
        raise TypeError(f'{function}() takes {takes} positional argument{_plural(most)} but {len(args) + 1} were given')
    if len(given) < len(positional) + len(keyword_only):
        for kind, names in (('positional', positional), ('keyword-only', keyword_only)):
            absent = [name for name in names if name not in given and name not in optional]
            if absent:
                what = f'{len(absent)} required {kind} argument{_plural(len(absent))}'
                raise TypeError(f'{function}() missing {what}: {_listed(absent)}')
    return given
