def main():
    adds = {'A': 3, 'B': 7, 'C': 50}
    cpu = {'pc': 0, 'acc': 0}
    saved = {name: dict(cpu) for name in adds}
    running, ready, sums = 'A', list(adds), {}
    while ready:
        name = sys_choose(ready)
        switch(cpu, saved[running], saved[name])
        running = name
        cpu['acc'] += adds[name] + cpu['pc']
        cpu['pc'] += 1
        if cpu['pc'] >= 3:
            sums[name] = cpu['acc']
            ready.remove(name)
    heap.sums = sums

@at_end
def as_if_alone():
    return heap.sums == {'A': 12, 'B': 24, 'C': 153}
