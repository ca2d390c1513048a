def kind():
    print('asked')
    return KeyError
for fail in (False, True):
    try:
        if fail: raise KeyError
    except kind():
        print('caught')
