def main():
    save('draft')
    sys_write('saved ')
    sys_write(read())

@at_end
def old_or_new(stdout):
    return stdout in ('old', 'draft', 'saved draft')
