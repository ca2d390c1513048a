import asyncio


async def work():
    await asyncio.sleep(0.001)
    raise KeyError


async def main():
    asyncio.create_task(work())
    print(await asyncio.sleep(0.001, 'done'))


asyncio.run(main())
