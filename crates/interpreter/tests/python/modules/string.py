import string
print(repr(string.printable), string.hexdigits, string.octdigits, string.ascii_uppercase, string.capwords(' a  bC'))
