import asyncio
from contextlib import asynccontextmanager


@asynccontextmanager
async def reporting(name):
    try:
        yield
    except TimeoutError:
        print(name, 'timed out')
    else:
        print(name, 'in time')


async def ticks():
    try:
        yield await asyncio.sleep(0.001, 'tick')
    finally:
        print('closed')


async def main():
    async with reporting('block'), asyncio.timeout(0.05) as limit:
        print([tick async for tick in ticks()])
        limit.reschedule(None)
    print(limit.expired(), asyncio.current_task().cancelling())
    async with reporting('as_completed'):
        for result in asyncio.as_completed([asyncio.sleep(0.001, 'result')], timeout=0.05):
            print(await result)


asyncio.run(main())
