class DiskError(Exception):
    def __init__(self, block, *, retry=False):
        super().__init__(f'bad block {block}')
        self.block = block
class Quiet(DiskError):
    def __init__(self, block): self.block = block
class Worded(KeyError, ValueError):
    def __str__(self): return 'worded'
for error in (DiskError(1, retry=True), Quiet(2), Worded(3)):
    try: raise error
    except (DiskError, ValueError) as e: print(e, repr(e), e.args, getattr(e, 'block', None))
