def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def polite():
    try:
        yield 1
    finally:
        print('cleaned')
def stubborn():
    try:
        yield 1
    except GeneratorExit:
        yield 2
for make in (polite, stubborn):
    it = make()
    next(it)
    attempt(lambda: it.close())
it = polite()
it.close()
print(list(it))
