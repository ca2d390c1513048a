import multiprocessing


def work(number):
    return multiprocessing.current_process().name, 6 // number


with multiprocessing.Pool(1, maxtasksperchild=2) as pool:
    print(pool.map(work, [1, 2, 3], chunksize=1))
    try:
        pool.apply(work, [0])
    except ZeroDivisionError as error:
        print(error)
    pool.close()
    pool.join()
