def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


text = '中a文a中'
print(text.find('a'), text.rfind('a'), text.find('a', 2), text.find('a', 2, 3), text.find('中', -1), text.find('x'), text.rindex('中'))
print(text.find(''), text.rfind(''), text.find('', 5), text.find('', 6), text.find('a', None, None))
attempt(lambda: text.index('x'))
attempt(lambda: text.find(1))
