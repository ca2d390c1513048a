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


class Count:
    def __init__(self, end):
        self.left = list(range(end))

    def __aiter__(self):
        return self

    async def __anext__(self):
        if not self.left:
            raise StopAsyncIteration
        return await Pause(self.left.pop(0))


class Block:
    def __init__(self, name, swallows=False):
        self.name, self.swallows = name, swallows

    async def __aenter__(self):
        return await Pause(self.name)

    async def __aexit__(self, kind, error, traceback):
        await Pause((self.name, kind))
        return self.swallows


async def loops():
    async for number in Count(4):
        async with Block('a') as a, Block('b'):
            if number == 0:
                continue
            if number == 2:
                break
            print(a, number)
    else:
        print('not reached')
    async for number in Count(0):
        pass
    else:
        print('else')
    async with Block('swallowing', True):
        raise KeyError
    async for number in Count(3):
        async with Block('returning'):
            return number, [(x, y) async for x in Count(2) for y in 'ab' if x], {y for x in [2] async for y in Count(x)}


async def stops_in_body():
    async for _ in Count(1):
        async with Block('passing'):
            raise StopAsyncIteration('from the body')


async def loops_over(target):
    async for _ in target:
        pass


async def enters(target):
    async with target:
        pass


async def by_hand():
    items = aiter(Count(1))
    return await anext(items), await anext(items, 'default')


for coroutine in (loops(), stops_in_body(), loops_over([]), enters(1), enters(type('Half', (), {'__aenter__': 1})()), by_hand()):
    drive(coroutine)
