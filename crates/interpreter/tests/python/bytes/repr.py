print(b'a\x00\xff\n\\', b"it's", b'\'"', str(b'x'), f'{b"x"}')
