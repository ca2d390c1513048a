def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


members = {1, 2}
members.add(3)
members.add(1)
members.remove(2)
members.discard(9)
print(members, members.pop(), members.pop())
attempt(lambda: members.pop())
attempt(lambda: members.remove(1))
attempt(lambda: members.add([]))
