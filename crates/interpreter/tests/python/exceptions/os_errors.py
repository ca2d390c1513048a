for e in (OSError('plain'), OSError(2, 'No such file'), OSError(5, 'I/O', 'a.txt'), PermissionError(13, 'no')):
    print(repr(e), e, e.errno, e.strerror, e.filename)
