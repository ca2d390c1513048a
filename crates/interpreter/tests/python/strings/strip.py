def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print([' \ta \n'.strip(), ' a '.lstrip(), ' a '.rstrip(), 'xyaxy'.strip('yx'), '。中。'.rstrip('。'), ' a '.strip(None), ' a '.strip('')])
attempt(lambda: 'a'.strip(1))
