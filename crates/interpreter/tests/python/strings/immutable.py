text = 'abc'
try:
    text[0] = 'x'
except TypeError as error:
    print(error)
try:
    del text[0]
except TypeError as error:
    print(error)
