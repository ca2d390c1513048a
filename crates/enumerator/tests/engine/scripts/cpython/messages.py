import multiprocessing as mp


def work(connection, results, total):
    try:
        input()
    except EOFError:
        connection.send('no input')
    with total.get_lock():
        total.value += 2
    results.put([mp.current_process().name])
    raise SystemExit(3)


def start(results, total):
    reader, writer = mp.Pipe(duplex=False)
    child = mp.Process(target=work, args=(writer, results, total))
    child.start()
    return child, reader


results, total = mp.Queue(), mp.Value('b', 127)
child, reader = start(results, total)
try:
    while True:
        print(reader.recv())
except EOFError:
    print(results.get(), total.value)
child.join()
print(child.exitcode)
