def save(text):
    sys_bwrite('copy', text)
    sys_sync()
    sys_bwrite('directory', 'copy')  # rename
    sys_sync()
