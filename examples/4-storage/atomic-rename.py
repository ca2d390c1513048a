# tessera: crashes=1

def save(text):
    sys_bwrite('copy', text)
    sys_bwrite('directory', 'copy')  # rename
    sys_sync()

def read():
    block = sys_bread('directory')
    return sys_bread(block) if block else 'old'

def main():
    save('new')
    sys_write('saved ')
    sys_write(read())

def recover():
    sys_write(read())

@at_end
def old_or_new(stdout):
    return stdout in ('old', 'new', 'saved new')
