import multiprocessing as mp


def work(table, items):
    table['nested'].append(1)
    items.append(len(table))


with mp.Manager() as manager:
    table, items = manager.dict(nested=[]), manager.list()
    child = mp.Process(target=work, args=(table, items))
    child.start()
    child.join()
    print(child.name, table, items)
