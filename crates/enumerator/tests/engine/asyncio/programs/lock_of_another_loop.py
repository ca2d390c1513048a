import asyncio

condition, items = asyncio.Condition(), []


async def take():
    async with condition:
        return await condition.wait_for(lambda: items[:])


async def main():
    items.clear()
    taker = asyncio.create_task(take())
    await asyncio.sleep(0)
    async with condition:
        items.append(1)
        condition.notify()
    return await taker


print(asyncio.run(main()))
for action in (lambda: asyncio.run(main()), asyncio.get_event_loop):
    try:
        action()
    except RuntimeError as error:
        print(str(error)[-30:])
