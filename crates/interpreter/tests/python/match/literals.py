for value in (0, 1, True, 1.0, -2, 'a', b'a', None, False, 9):
    match value:
        case True: print('true')
        case None | False: print('nothing')
        case 0 | 1: print('bit')
        case -2: print('negative')
        case 'a': print('text')
        case _: print('other')
