def kept():
    x = 1
    try: return x
    finally: x = 2
def replaced():
    try: return 1
    finally: return 2
def swallowed():
    try: 1 / 0
    finally: return 3
def nested():
    try:
        try: return 4
        finally: print('inner')
    finally: print('outer')
print(kept(), replaced(), swallowed(), nested())
