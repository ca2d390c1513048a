def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def create():
    global made
    made = 1
def remove():
    global made
    del made
create()
print(made)
remove()
attempt(lambda: made)
attempt(lambda: remove())
