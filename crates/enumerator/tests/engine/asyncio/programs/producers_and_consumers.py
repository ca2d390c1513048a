import asyncio


async def consume(name, queue):
    while True:
        item = await queue.get()
        await asyncio.sleep(0.001)
        print(name, item)
        queue.task_done()


async def main(kind):
    queue = kind(2)
    consumers = [asyncio.create_task(consume(name, queue)) for name in 'ab']
    for item in (2, 1):
        await queue.put(item)
    try:
        queue.put_nowait(0)
    except asyncio.QueueFull:
        print('full', queue.qsize(), queue.maxsize)
    await queue.join()
    consumers[0].cancel()
    print(await asyncio.gather(consumers[0], return_exceptions=True), consumers[1].get_name())


asyncio.run(main(asyncio.LifoQueue))
asyncio.run(main(asyncio.PriorityQueue))
