def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print((258).to_bytes(2, 'big'), (258).to_bytes(3, 'little'), (-2).to_bytes(2, 'big', signed=True), (65).to_bytes(), (0).to_bytes(0))
print(int.from_bytes(b'\x01\x02', 'big'), int.from_bytes([255, 255], 'little', signed=True), int.from_bytes(b''), int.from_bytes(b'\xff' * 9))
attempt(lambda: (256).to_bytes(1, 'big'))
attempt(lambda: (128).to_bytes(1, 'big', signed=True))
attempt(lambda: (-1).to_bytes(1, 'big'))
attempt(lambda: (1).to_bytes(1, 'middle'))
