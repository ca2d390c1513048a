for error in (None, KeyError('k'), IndexError(1), ValueError(), SystemExit(2)):
    try:
        if error: raise error
    except KeyError as e: print('key', e)
    except (TypeError, LookupError) as e: print('lookup', e)
    except Exception as e: print('any', repr(e))
    except: print('bare')
    else: print('else')
    finally: print('finally')
