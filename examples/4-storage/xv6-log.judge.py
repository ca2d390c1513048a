def main():
    for block in BLOCKS:
        sys_bwrite('log_' + block, block * 3)
    sys_sync()
    sys_bwrite('head', len(BLOCKS))
    sys_sync()
    sys_write('committed')
    install()

@at_end
def all_or_nothing(disk, stdout):
    found = [disk.get(block) for block in BLOCKS]
    return found == ['aaa', 'bbb'] or (not stdout and found == [None, None])
