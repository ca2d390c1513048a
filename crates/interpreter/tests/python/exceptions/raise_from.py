for cause in (KeyError('k'), KeyError, None, 5):
    try:
        try: 1 / 0
        except ZeroDivisionError: raise ValueError from cause
    except Exception as e:
        print(repr(e), repr(e.__cause__), repr(e.__context__), e.__suppress_context__)
