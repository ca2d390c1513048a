def make():
    n = 0
    def bump():
        nonlocal n
        n += 1
    return bump, lambda: n
bump, read = make()
other_bump, other_read = make()
bump(); bump(); other_bump()
print(read(), other_read())
