import threading
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait

gate = threading.Event()
with ThreadPoolExecutor(1, 'pool') as pool:
    first, second, third = pool.submit(gate.wait), pool.submit(print, 'never'), pool.submit(divmod, 1, 0)
    print(second.cancel(), first.done(), len(wait([first, third], timeout=0.01).done))
    gate.set()
    print(third in wait([third], return_when=FIRST_EXCEPTION).done, repr(third.exception()))
    print(*pool.map(lambda number: f'{threading.current_thread().name}:{number}', [1, 2]))
for attempt in (second.result, lambda: pool.submit(print)):
    try:
        attempt()
    except (CancelledError, RuntimeError) as error:
        print(repr(error))
