for i in range(3):
    try:
        if i == 0: continue
        if i == 1: break
    finally:
        print('finally', i)
for i in range(3):
    try:
        raise KeyError
    finally:
        if i == 0: continue
        break
print(i)
