def switch(cpu, old, new):
    old['pc'] = cpu['pc']
    cpu['pc'] = new['pc']

ADDS = {'A': 1, 'B': 10}

def main():
    cpu = {'pc': 0, 'acc': 0}
    saved = {'A': dict(cpu), 'B': dict(cpu)}
    running, ready = 'A', ['A', 'B']
    heap.sums = {}
    while ready:
        name = sys_choose(ready)  # timer
        switch(cpu, saved[running], saved[name])
        running = name
        cpu['acc'] += ADDS[name]
        cpu['pc'] += 1
        if cpu['pc'] >= 2:
            heap.sums[name] = cpu['acc']
            ready.remove(name)

@at_end
def as_if_alone():
    return heap.sums == {'A': 2, 'B': 20}
