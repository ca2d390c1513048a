def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


for text in ('abcdef', 'aé中😀yz'):
    print([text[1:4], text[:-2], text[::2], text[::-1], text[4:1:-1], text[9:], text[-9:2], text[3:1], text[:10 ** 30]])
attempt(lambda: 'a'[::0])
attempt(lambda: 'a'[0.5:])
