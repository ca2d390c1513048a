def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


data = b'\xffa\xfea'
print(data.find(b'a'), data.rfind(97), data.count(b'a'), data.startswith(b'\xff'), data.replace(b'\xfe', b'--'), data.removesuffix(b'a'))
attempt(lambda: data.index(b'x'))
