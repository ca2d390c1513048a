def sleep(seconds: float, /) -> None:
    # The model has no clock: any other thread may run for any time meanwhile, or none may.
    if not hasattr(seconds, '__duration__') and seconds < 0:
        raise ValueError('sleep length must be non-negative')
    del seconds
    return sys_sched()


__lacks__ = '''
    CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI
    CLOCK_THREAD_CPUTIME_ID altzone asctime clock_getres clock_gettime clock_gettime_ns clock_settime clock_settime_ns
    ctime daylight get_clock_info gmtime localtime mktime monotonic monotonic_ns perf_counter perf_counter_ns
    process_time process_time_ns pthread_getcpuclockid strftime strptime struct_time thread_time thread_time_ns time
    time_ns timezone tzname tzset
'''
