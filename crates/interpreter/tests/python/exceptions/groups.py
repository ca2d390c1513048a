def attempt(action):
    try:
        print(action())
    except BaseException as error:
        print(repr(error))


def nested():
    return ExceptionGroup('outer', [KeyError(1), ExceptionGroup('inner', [OSError(2), KeyError(3)]), TypeError(4)])


class Mine(ExceptionGroup):
    def derive(self, members):
        return Mine(self.message, members)


group = nested()
print(group, group.message, group.exceptions, type(group), ExceptionGroup('one', (KeyError(),)))
print(group.split(KeyError), group.subgroup(lambda error: error.args == (2,)), group.subgroup(EOFError))
print(group.split(Exception)[0] is group, Mine('m', [KeyError(), OSError()]).split((OSError, EOFError)))
for arguments in (('a', [KeyError()]), ('a', [SystemExit()]), ('a', []), ('a', [1]), (1, []), ('a', {KeyError()}), ('a',)):
    attempt(lambda: repr(BaseExceptionGroup(*arguments)))
attempt(lambda: ExceptionGroup('a', [SystemExit()]))
attempt(lambda: group.split(1))


def handle(error, on_key):
    try:
        try:
            if error:
                raise error
        except* KeyError as keys:
            print('keys', repr(keys))
            if on_key == 'again':
                raise
            if on_key == 'other':
                raise ValueError('other')
        except* (OSError, KeyError):
            for _ in range(2):
                print('others')
                break
        else:
            print('else')
        finally:
            print('finally', end=' ')
    except ValueError as raised:
        return repr(raised.__context__)
    return 'handled'


for on_key in ('nothing', 'again', 'other'):
    for error in (None, nested(), KeyError(5), EOFError(6), ExceptionGroup('keys', [KeyError(7)])):
        attempt(lambda: handle(error, on_key))


def catches(kind):
    try:
        raise nested()
    except* kind:
        pass


attempt(lambda: catches(ExceptionGroup))
attempt(lambda: catches(1))
