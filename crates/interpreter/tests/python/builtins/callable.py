class Plain:
    def method(self): pass
print([callable(x) for x in (len, int, Plain, Plain().method, [].append, lambda: 0, Plain(), 1, None)])
