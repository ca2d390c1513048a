print('aaaa'.count('aa'), 'banana'.count('a', 2), 'banana'.count('a', 0, -1), '中文'.count(''), 'ab'.count('', 3))
