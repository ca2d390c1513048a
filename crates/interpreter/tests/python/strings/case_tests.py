for text in ('', 'ab', 'AB', 'Ab Cd', 'Ab cd', 'a1', '12', '中'):
    print(repr(text), text.islower(), text.isupper(), text.istitle())
