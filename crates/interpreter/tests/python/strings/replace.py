print('banana'.replace('a', 'o'), 'banana'.replace('a', '', 2), '中文'.replace('', '-'), 'ab'.replace('', '-', 2), 'aaa'.replace('aa', 'b'), 'a'.replace('a', 'b', 0))
