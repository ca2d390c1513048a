def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

for i in range(3): pass
for j in []: pass
print(i)
attempt(lambda: j)
