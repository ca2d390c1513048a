def switch(cpu, old, new):
    old.update(cpu)
    cpu.update(new)
