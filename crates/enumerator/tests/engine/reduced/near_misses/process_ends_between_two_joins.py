import threading
done = 0
def work():
    pass
def watch():
    global done
    for t in ts:
        t.join()
        done += 1
@at_end
def never_half():
    return done != 1
ts = [threading.Thread(target=work, daemon=True) for _ in range(2)]
for t in ts:
    t.start()
threading.Thread(target=watch, daemon=True).start()
