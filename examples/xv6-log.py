# A log as in xv6 makes two writes atomic.
# Without the barrier, the commit record can
# reach the disk before the log does.
BARRIER = True
BLOCKS = ('a', 'b')

def log():
    for block in BLOCKS:
        sys_bwrite('log_' + block, 'new')

def commit():
    sys_bwrite('head', len(BLOCKS))

def install():
    for block in BLOCKS:
        data = sys_bread('log_' + block)
        sys_bwrite(block, data)

def main():
    for stage in (log, commit, install):
        stage()
        if sys_choose(['on', 'off']) == 'off':
            sys_crash()
            break
        if BARRIER or stage != log:
            sys_sync()
    if sys_bread('head'):  # recovery
        install()
        sys_sync()
    sys_write(*map(sys_bread, BLOCKS))

@at_end
def all_or_nothing(disk):
    return disk.get('a') == disk.get('b')
