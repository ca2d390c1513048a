def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class C: pass
for value in [1, 'a', None, [], C()]:
    attempt(lambda: value())
