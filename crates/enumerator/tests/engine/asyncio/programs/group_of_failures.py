import asyncio


async def fail(error):
    await asyncio.sleep(0.001)
    raise error


async def main():
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(fail(KeyError(1)))
            group.create_task(fail(OSError(2)))
            print(group)
    except* KeyError as errors:
        print(repr(errors))
    except* OSError as errors:
        print(errors)
    try:
        group.create_task(None)
    except RuntimeError as error:
        print(error)


asyncio.run(main())
