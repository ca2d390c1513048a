for n in (7, 9):
    for d in range(2, n):
        if n % d == 0: break
    else:
        print(n, 'prime')
while n:
    n -= 1
    continue
else:
    print('ran out')
while True:
    break
else:
    print('never')
