text = '  a \t b\u3000c\n '
print(text.split(), text.split(None, 1), text.rsplit(None, 1), text.split(maxsplit=0), ' '.split(), 'a\x1cb'.split())
