def task(name, steps):
    for step in range(steps):
        yield f'{name}{step}'
ready = [task('a', 1), task('b', 3), task('c', 2)]
while ready:
    current = ready.pop(0)
    for out in current:
        print(out, end=' ')
        ready.append(current)
        break
print()
