import asyncio


async def work(first, second):
    await asyncio.sleep(0.001)
    async with first:
        await asyncio.sleep(0)
        async with second:
            print('both')


async def main():
    one, other = asyncio.Lock(), asyncio.BoundedSemaphore()
    await asyncio.gather(work(one, other), work(other, one))
    for guard in (one, other):
        try:
            guard.release()
        except (RuntimeError, ValueError) as error:
            print(error)


asyncio.run(main())
