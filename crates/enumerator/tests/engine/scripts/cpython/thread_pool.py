import threading
from multiprocessing.dummy import Pool

seen = []
with Pool(2) as pool:
    print(pool.map(lambda _: threading.current_thread().name, 'ab'))
    pool.apply_async(divmod, (1, 0), error_callback=seen.append).wait()
    pool.close()
    pool.join()
print(seen, threading.Thread().name)
