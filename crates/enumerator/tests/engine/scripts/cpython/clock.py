import threading
import time
from datetime import datetime, timedelta

start, rounds = time.monotonic(), 0
while time.monotonic() < start + 0.025:
    time.sleep(0.01)
    rounds += 1
print(rounds, time.monotonic() - start >= 0.025)
before = datetime.now()
print(threading.Event().wait(0.02), datetime.now() - before >= timedelta(milliseconds=10))
