for i in range(4):
    for j in range(2):
        if i == 0: break
    else:
        if i == 1: continue
        break
    print('end of', i)
print(i)
