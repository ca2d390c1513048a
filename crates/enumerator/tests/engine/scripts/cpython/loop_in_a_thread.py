import asyncio
import threading


async def half(number):
    await asyncio.sleep(0)
    return 2 // number


loop = asyncio.new_event_loop()
thread = threading.Thread(target=loop.run_forever)
thread.start()
print(asyncio.run_coroutine_threadsafe(half(1), loop).result())
print(repr(asyncio.run_coroutine_threadsafe(half(0), loop).exception()))
loop.call_soon_threadsafe(loop.stop)
thread.join()
loop.close()
