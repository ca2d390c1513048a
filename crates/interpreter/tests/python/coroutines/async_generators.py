from collections import abc
from contextlib import aclosing, asynccontextmanager, nullcontext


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


async def echo():
    try:
        heard = yield await Pause('first')
        while True:
            try:
                heard = yield heard
            except KeyError:
                heard = await Pause('recovering')
    finally:
        await Pause('closing')


async def once(error=None):
    yield 1
    if error:
        raise error


async def stubborn():
    try:
        yield 1
    finally:
        yield 2


async def collect(items):
    return [item async for item in items]


talker = echo()
print(type(talker), talker.__name__, isinstance(talker, abc.AsyncGenerator), isinstance(collect(talker), abc.Coroutine))
for step in (anext(talker), talker.asend('hello'), talker.athrow(KeyError), talker.aclose(), anext(talker), talker.aclose()):
    drive(step)
for items in (once(), once(StopAsyncIteration), once(StopIteration), (x + await Pause(x) async for x in once())):
    drive(collect(items))
drive(collect(await Pause(x) for x in 'ab'))
drive(once().asend(1))
drive(once().athrow(KeyError('at the start')))
ignoring, busy = stubborn(), echo()
drive(anext(ignoring))
drive(ignoring.aclose())
pending = anext(busy)
pending.send(None)
drive(anext(busy))
drive(pending)
drive(busy.aclose())


@asynccontextmanager
async def managed(name):
    try:
        yield await Pause(name)
    except KeyError:
        print('swallowed')


@managed('decorating')
async def blocks(error):
    async with managed('inner') as name, aclosing(echo()) as items, nullcontext(1) as one:
        print(name, await anext(items), one)
        raise error


drive(blocks(KeyError()))
drive(blocks(OSError()))
