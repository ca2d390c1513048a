print(len(str(10 ** 4299)), len(hex(10 ** 5000)), int('1' * 5000, 2).bit_length())
for convert in (lambda: str(10 ** 4300), lambda: int('1' * 4301)):
    try:
        convert()
    except ValueError as error:
        print(str(error)[:31])
