class Two:
    def __index__(self): return 2
two = Two()
print('abcd'[two], [1, 2, 3][:two], range(two), 'ab' * two, two * [0], bin(two), int(two), float(two), chr(two), bytes(two))
