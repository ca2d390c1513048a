word = 'é'
print(f'{word!r} {word!a} {word!s:>3} {None!s:>6} {[word]} {word=} {3.14159:{2 + 4}.{2}f}')
