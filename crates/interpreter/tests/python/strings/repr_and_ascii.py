for text in ('a', "it's", 'say "hi"', '\'"', '\\\n\t\r\x00\x7f', 'é中😀', '\xa0\u200b\u3000', 'e\u0301'):
    print(repr(text), ascii(text))
