def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print([str(), str(1), str(None), str('a'), str(['a']), str(b'a'), str(b'\xe4\xb8\xad', 'utf-8'), str(object=2.5)])
attempt(lambda: str('a', 'utf-8'))
