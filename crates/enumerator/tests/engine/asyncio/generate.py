"""Random asyncio programs, in which every task says what it does."""

from random import Random
from textwrap import indent

# `<body>` is more statements, `<call>` a coroutine of an earlier function, and `<task>` one of main's tasks.
SIMPLE = [
    'await asyncio.sleep(0)', 'await asyncio.sleep(0)', 'await asyncio.sleep(0)', 'await asyncio.sleep(1)',
    'event.set()', 'event.set()', 'event.clear()', 'await event.wait()', 'semaphore.release()',
    'await queue.put(name)', 'await queue.put(name)', 'print(await queue.get()); queue.task_done()', 'await queue.join()',
    'print(<task>.cancel())', 'print(<task>.cancel(name))', 'print(await <task>)', 'print(await asyncio.shield(<task>))',
    'raise ValueError(name)', 'asyncio.get_running_loop().call_soon(print, name, "soon")',
    'print(future.done() or future.set_result(name))', 'print(await future)', 'future.cancel()',
    'print([task.done() for task in tasks], lock.locked(), semaphore.locked(), asyncio.current_task().cancelling())',
    'async with condition:\n    condition.notify()', 'async with condition:\n    condition.notify_all()',
    'async with condition:\n    await condition.wait()',
    'print([len(part) for part in await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)])',
    'print([len(part) for part in await asyncio.wait(tasks, timeout=1, return_when=asyncio.FIRST_EXCEPTION)])',
]
BLOCKS = [
    'async with lock:\n<body>', 'async with lock:\n<body>', 'async with semaphore:\n<body>',
    'async with asyncio.timeout(1):\n<body>', 'async with asyncio.timeout(0):\n<body>',
    'try:\n<body>\nexcept (Exception, asyncio.CancelledError) as error:\n    print(name, describe(error))',
    'try:\n<body>\nfinally:\n<body>',
]
CALLS = [
    'print(await <call>)', 'print(await asyncio.gather(<call>, <call>))',
    'print([describe(it) for it in await asyncio.gather(<call>, <task>, return_exceptions=True)])',
    'print(await asyncio.wait_for(<call>, 1))', 'print(await asyncio.wait_for(<call>, 0))',
    'async with asyncio.TaskGroup() as group:\n    group.create_task(<call>)\n    group.create_task(<call>)\n<body>',
    'for next_one in asyncio.as_completed([asyncio.create_task(<call>), asyncio.create_task(<call>)]):\n    print(await next_one)',
]
PROGRAM = '''\
import asyncio
lock, event, queue, condition = asyncio.Lock(), asyncio.Event(), asyncio.Queue(1), asyncio.Condition()
semaphore, tasks = asyncio.Semaphore(1), []

def describe(value):
    if isinstance(value, BaseExceptionGroup):
        return [describe(member) for member in value.exceptions]
    return 'RuntimeError' if isinstance(value, RuntimeError) else repr(value)

def other(place):
    # A task that awaits itself is left in a state that only CPython's C code has.
    return tasks[place - 1 if tasks[place] is asyncio.current_task() else place]

async def guard(work):
    try:
        return await work
    except Exception as error:
        print(describe(error))

{functions}
async def main(name):
    global future
    future = asyncio.Future()
    tasks.extend([asyncio.create_task(guard(work)) for work in ({calls})])
    try:
{body}
        for _ in range({turns}):
            print('turn')
            await asyncio.sleep(0)
    except (Exception, asyncio.CancelledError) as error:
        print(name, describe(error))

asyncio.run(main('main'))
'''


class Writer:
    def __init__(self, seed: int) -> None:
        self.chance, self.functions, self.marks = Random(seed), 0, 0

    def mark(self) -> int:
        self.marks += 1
        return self.marks

    def call(self) -> str:
        return f"f{self.chance.randrange(self.functions)}('c{self.mark()}')"

    def statement(self, depth: int) -> str:
        text = self.chance.choice(self.chance.choice([SIMPLE, SIMPLE] + [BLOCKS] * (depth < 2) + [CALLS] * (self.functions > 0)))
        parts = {'<body>': lambda: self.body(depth + 1), '<call>': self.call, '<task>': lambda: f'other({self.chance.randrange(3)})'}
        for hole, fill in parts.items():
            while hole in text:
                text = text.replace(hole, fill(), 1)
        return f'{text}\nprint(name, {self.mark()})'

    def body(self, depth: int) -> str:
        return indent('\n'.join(self.statement(depth) for _ in range(self.chance.randint(1, 2))), '    ')


def generate(seed: int) -> str:
    writer, functions = Writer(seed), []
    for number in range(3):
        functions.append(f'async def f{number}(name):\n{writer.body(0)}\n    return name\n')
        writer.functions += 1
    calls = ', '.join(writer.call() for _ in range(3))
    # A run that hangs has no output to compare, so mostly main just lets the others run for a while.
    body = indent(writer.body(1) if seed % 3 == 0 else '    tasks.append(asyncio.create_task(guard(f2(name))))', '    ')
    return PROGRAM.format(functions='\n'.join(functions), calls=calls, body=body, turns=writer.chance.randrange(12))
