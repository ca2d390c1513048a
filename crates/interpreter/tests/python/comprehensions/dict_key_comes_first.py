def show(x):
    print(x)
    return x
print({show('key'): show('value') for _ in range(1)})
