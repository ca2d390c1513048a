# tessera: crashes=2
BLOCKS = ('a', 'b')

def install():
    for block in BLOCKS:
        data = sys_bread('log_' + block)
        sys_bwrite(block, data)
    sys_bwrite('head', 0)
    sys_sync()

def recover():
    if sys_bread('head'):
        install()

def main():
    for block in BLOCKS:
        sys_bwrite('log_' + block, 'new')
    sys_sync()
    sys_bwrite('head', len(BLOCKS))
    sys_sync()
    sys_write('committed')
    install()

@at_end
def all_or_nothing(disk, stdout):
    found = {disk.get(b) for b in BLOCKS}
    if stdout or 'new' in found:
        return found == {'new'}
    return found == {None}

@at_end
def log_is_free(disk):
    return not disk.get('head')
