from concurrent.futures import ProcessPoolExecutor

seen = []


def work(number):
    seen.append(number)
    return 6 // number, len(seen)


with ProcessPoolExecutor(1) as pool:
    print(list(pool.map(work, [1, 2, 3], chunksize=2)), seen)
    print(repr(pool.submit(work, 0).exception()))
    print(type(pool.submit(lambda: 1).exception()).__name__)
