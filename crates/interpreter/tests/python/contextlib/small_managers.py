from contextlib import suppress, closing, nullcontext
class File:
    def close(self): print('closed')
with suppress(KeyError, IndexError), closing(File()) as f, nullcontext(3) as n:
    print(type(f).__name__, n)
    [][0]
print('after')
