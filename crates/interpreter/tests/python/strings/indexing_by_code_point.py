def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


text = 'aé中😀z'
print(len(text), text[0], text[2], text[3], text[-1], text[-5], list(text))
attempt(lambda: text[5])
attempt(lambda: text[-6])
attempt(lambda: text['0'])
