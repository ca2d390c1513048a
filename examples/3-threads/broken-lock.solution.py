def lock():
    while exchange(True):
        pass
