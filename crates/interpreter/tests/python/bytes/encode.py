def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print('aé中'.encode(), 'é'.encode('latin-1'), 'a中'.encode('ascii', 'ignore'), 'a中'.encode('ascii', errors='replace'), '中'.encode('ASCII', 'backslashreplace'))
attempt(lambda: 'a中'.encode('ascii'))
attempt(lambda: '中文'.encode('latin-1'))
