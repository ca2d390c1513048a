def counter():
    counter.calls += 1
    return counter.calls
counter.calls = 0
print(counter(), counter(), counter.__dict__, hasattr(counter, 'other'), counter.__module__)
