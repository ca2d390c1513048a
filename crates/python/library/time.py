def sleep(seconds: float, /) -> None:
    # The model has no clock: any other thread may run for any time meanwhile, or none may.
    if not hasattr(seconds, '__duration__') and seconds < 0:
        raise ValueError('sleep length must be non-negative')
    del seconds
    return sys_sched()
