print(b'ab\xe9'.upper(), b'AB\xc9'.lower(), b'a\xe9b'.title(), b'\xe9'.isalpha(), b'12'.isdigit(), b'\xb2'.isdigit(), b'a'.center(3, b'\xff'))
