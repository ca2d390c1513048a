import os
from concurrent import futures

with futures.ProcessPoolExecutor(2) as pool:
    print(pool.submit(abs, -1).result())
    print(repr(pool.submit(os._exit, 0).exception()))
    try:
        pool.submit(abs, -2)
    except futures.process.BrokenProcessPool as error:
        print(error)
