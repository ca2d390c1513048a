import threading
done = 0
never = threading.Event()
def quick():
    pass
def watch():
    global done
    for t in ts:
        t.join()
        done += 1
ts = [threading.Thread(target=quick, daemon=True), threading.Thread(target=never.wait, daemon=True)]
for t in ts:
    t.start()
threading.Thread(target=watch, daemon=True).start()
threading.Thread(target=watch, daemon=True).start()
