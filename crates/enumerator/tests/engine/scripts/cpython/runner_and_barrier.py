import asyncio


async def meet(barrier, name):
    try:
        for _ in range(2):
            async with barrier as place:
                print(name, place, barrier.n_waiting)
    except asyncio.BrokenBarrierError as error:
        print(name, error, barrier.broken)


async def main(names, ending):
    barrier = asyncio.Barrier(2)
    tasks = [asyncio.create_task(meet(barrier, name)) for name in names]
    for _ in range(9):
        await asyncio.sleep(0)
    await ending(barrier)
    await asyncio.wait(tasks)
    print(barrier.broken, asyncio.current_task().get_name())


with asyncio.Runner() as runner:
    runner.run(main('ab', asyncio.Barrier.reset))
    runner.run(main('a', asyncio.Barrier.reset))
    runner.run(main('abc', asyncio.Barrier.abort))
try:
    runner.get_loop()
except RuntimeError as error:
    print(error)
