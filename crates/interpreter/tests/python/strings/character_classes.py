for text in ('', 'ab', 'a1', '12', '１', '²', '½', '三', ' \n', '中文', '_x', '-1'):
    print(repr(text), text.isalpha(), text.isalnum(), text.isdecimal(), text.isdigit(), text.isnumeric(), end=' ')
    print(text.isspace(), text.isascii(), text.isprintable(), text.isidentifier())
