# An append writes three blocks, and a crash
# may keep any of them.

def main():
    sys_bwrite('bitmap', 'used')
    sys_bwrite('data', 'hello')
    sys_bwrite('inode', 'size 5')
    sys_crash()
    sys_write(diagnose())

def diagnose():
    used = sys_bread('bitmap')
    if not sys_bread('inode'):
        return 'leak' if used else 'old file'
    if not used:
        return 'block is free and in use'
    return sys_bread('data') or 'garbage'

@at_end
def old_or_new(stdout):
    return stdout in ('old file', 'hello')
