total = 1
def bump():
    global total
    total = 100
    return 1
total += bump()
print(total)
