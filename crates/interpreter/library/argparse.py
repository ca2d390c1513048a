# A command line that CPython would reject is refused: exiting instead would pass for a run with nothing wrong.
import sys as _sys

_FLAG_DEFAULTS = {'store_true': False, 'store_false': True, 'store_const': None, 'count': None}


def _reject(reason: str) -> None:
    _unsupported(f'running with arguments that argparse rejects ({reason})')


def _is_option(word: str) -> bool:
    return word[:1] == '-' and word != '-' and ' ' not in word and not word[1:].replace('.', '', 1).isdigit()


class Namespace:
    def __init__(self, **values: object) -> None:
        vars(self).update(values)

    def __repr__(self) -> str:
        return f"Namespace({', '.join([f'{name}={value!r}' for name, value in vars(self).items()])})"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, name: str) -> bool:
        return name in vars(self)


class _Argument:
    def __init__(self, *names: str, action: str = 'store', nargs: int | str = None, const: object = None, type: Callable = str,
                 choices: Container = None, required: bool = False, help: str = None, metavar: str = None,
                 dest: str = None, **others: object) -> None:
        self.default = others.pop('default', _FLAG_DEFAULTS.get(action))
        if others or action not in ('store', 'append', *_FLAG_DEFAULTS):
            _unsupported(f'{others or action!r} in add_argument')
        self.flags = names if names[0][0] == '-' else ()
        longest = [name for name in self.flags if name[:2] == '--'] or names
        self.dest = dest or (longest[0].lstrip('-').replace('-', '_') if self.flags else names[0])
        self.action, self.nargs, self.type, self.choices, self.required = action, nargs, type or str, choices, required
        self.const = action == 'store_true' if action in ('store_true', 'store_false') else const
        counts = {None: (1, 1), '?': (0, 1), '*': (0, _sys.maxsize), '+': (1, _sys.maxsize)}.get(nargs, (nargs, nargs))
        self.least, self.most = (0, 0) if action in _FLAG_DEFAULTS else counts

    def convert(self, word: object, choices: Container = None) -> object:
        try:
            value = self.type(word) if isinstance(word, str) else word
        except (TypeError, ValueError):
            _reject(f'{self.dest} is {word!r}')
        return value if choices is None or value in choices else _reject(f'{self.dest} is {word!r}')

    def take(self, words: list, values: dict) -> None:
        if len(words) < self.least:
            _reject(f'{self.dest} needs a value')
        value = [self.convert(word, self.choices) for word in words]
        if self.action == 'count':
            value = (values[self.dest] or 0) + 1
        elif self.most == 0 or self.nargs in (None, '?'):
            value = value[0] if value else self.const if self.flags else self.convert(self.default)
        elif not (value or self.flags or self.default is None):
            value = self.default
        values[self.dest] = [*(values[self.dest] or ()), value] if self.action == 'append' else value


class ArgumentParser:
    __lacks__ = '''
        add_argument_group add_mutually_exclusive_group add_subparsers convert_arg_line_to_args exit format_help format_usage
        get_default parse_intermixed_args parse_known_args parse_known_intermixed_args print_help print_usage register
        set_defaults
    '''

    def __init__(self, prog: str = None, usage: str = None, description: str = None, epilog: str = None, **others: object) -> None:
        if others:
            _unsupported(f"ArgumentParser's {', '.join(others)}")
        self.prog, self.usage, self.description, self.epilog, self._arguments = prog or 'main.py', usage, description, epilog, []

    def add_argument(self, *names: str, **settings: object) -> None:
        self._arguments.append(_Argument(*names, **settings))

    def error(self, message: str) -> None:
        _reject(message)

    def _option(self, word: str) -> tuple:
        """The argument that it names, and a list with the value that is attached to it, if any."""
        flag, equals, value = word.partition('=')
        for flag, attached in (flag, [value] if equals else []), (word[:2], [word[2:]]):
            for argument in self._arguments:
                if flag in argument.flags and len(attached) <= argument.most:
                    return argument, attached
        _unsupported(f'the option {word}, which the parser has not been given in that form,')

    def parse_args(self, args: Iterable = None) -> Namespace:
        words, values, given, loose = _sys.argv[1:] if args is None else list(args), {}, [], []
        positionals = [argument for argument in self._arguments if not argument.flags]
        for argument in self._arguments:
            values.setdefault(argument.dest, argument.default)
        while words:
            if not _is_option(words[0]):
                if loose and any([argument.least < argument.most for argument in positionals]):
                    _unsupported('an option amid a varying number of positional arguments')
                while words and not _is_option(words[0]):
                    loose.append(words.pop(0))
                continue
            argument, attached = self._option(words.pop(0))
            if not attached:
                while words and len(attached) < argument.most and not _is_option(words[0]):
                    attached.append(words.pop(0))
            argument.take(attached, values)
            given.append(argument)
        for place, argument in enumerate(positionals):
            spare = len(loose) - sum([later.least for later in positionals[place + 1:]])
            count = max(argument.least, min(argument.most, spare))
            argument.take(loose[:count], values)
            del loose[:count]
        if loose:
            _reject(f'nothing takes {loose[0]!r}')
        for argument in self._arguments:
            if argument.flags and argument not in given:
                if argument.required:
                    _reject(f'{argument.flags[0]} is required')
                if values[argument.dest] is argument.default:
                    values[argument.dest] = argument.convert(argument.default)
        return Namespace(**values)
