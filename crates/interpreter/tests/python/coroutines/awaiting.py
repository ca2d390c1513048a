def drive(awaitable):
    """Runs it to its end, and answers each suspension with what that passed up."""
    answer = None
    try:
        while True:
            answer = awaitable.send(answer)
            print('suspended', answer)
    except StopIteration as stop:
        print('result', stop.value)
    except BaseException as error:
        print(repr(error), repr(error.__cause__))


class Pause:
    def __init__(self, value):
        self.value = value

    def __await__(self):
        return (yield self.value)


async def double(number):
    return 2 * await Pause(number)


async def total():
    return [await double(n) for n in (1, 2)], {n: await double(n) for n in [3]}, await double(await double(4))


async def awaits(target):
    return await target


async def careful():
    try:
        await double(1)
    except KeyError as error:
        return await Pause(repr(error))
    finally:
        print('finally')


async def stops():
    raise StopIteration


async def stubborn():
    try:
        await Pause(1)
    finally:
        await Pause(2)


class Wrong:
    def __await__(self):
        return 1


class Forwarding:
    def __await__(self):
        return double(5).__await__()


used = total()
print(type(used), used.__name__, hasattr(used, '__iter__'), hasattr(used, '__next__'))
drive(used)
drive(used)
started = double(1)
started.send(None)
for target in (used, started, 1, double, (x for x in ''), Wrong(), Forwarding(), stops()):
    drive(awaits(target))
thrown, closed, ignoring = careful(), careful(), stubborn()
print(thrown.send(None), closed.send(None), ignoring.send(None), thrown.throw(KeyError(1)), closed.close())
drive(thrown)
for action in (ignoring.close, lambda: double(1).send(1), lambda: iter(double(1)), lambda: double(1)[0]):
    try:
        action()
    except (RuntimeError, TypeError) as error:
        print(error)
