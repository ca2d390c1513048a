def install():
    for block in BLOCKS:
        data = sys_bread('log_' + block)
        sys_bwrite(block, data)
    sys_sync()
    sys_bwrite('head', 0)
    sys_sync()
