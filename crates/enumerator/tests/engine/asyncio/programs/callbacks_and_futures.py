import asyncio
from functools import partial


def attempt(action):
    try:
        print(action())
    except (asyncio.InvalidStateError, asyncio.CancelledError, RuntimeError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


async def main(loop):
    future = loop.create_future()
    attempt(future.result)
    attempt(future.exception)
    future.add_done_callback(lambda done: print('first', done))
    future.add_done_callback(print)
    print(future.remove_done_callback(print), loop.create_future(), asyncio.isfuture(future))
    loop.call_later(0.001, future.set_result, 'late')
    loop.call_later(0.002, print, 'later')
    loop.call_later(0.003, print, 'never').cancel()
    loop.call_soon(partial(print, 'soon'))
    loop.call_soon(print, 'never').cancel()
    print(await future)
    attempt(lambda: future.set_result(1))
    attempt(lambda: asyncio.current_task().set_result(1))
    attempt(lambda: loop.run_until_complete(future))
    attempt(lambda: asyncio.create_task(1))
    attempt(lambda: asyncio.ensure_future(1))
    attempt(loop.close)
    cancelled = asyncio.Future()
    cancelled.cancel('why')
    attempt(cancelled.result)
    return asyncio.current_task().get_name(), len(asyncio.all_tasks()), loop.is_running()


attempt(asyncio.get_running_loop)
print(asyncio.iscoroutinefunction(main), asyncio.iscoroutinefunction(partial(main)), asyncio.iscoroutinefunction(attempt))
loop = asyncio.get_event_loop()
print(loop.run_until_complete(main(loop)))
loop.call_soon(loop.stop)
loop.run_forever()
loop.set_exception_handler(lambda loop, context: print('handled', repr(context['exception'])))
loop.call_soon(lambda: 1 / 0)
print(loop.run_until_complete(asyncio.gather()), loop.is_closed())
loop.close()
attempt(lambda: loop.call_soon(print))
attempt(lambda: asyncio.run(1))
