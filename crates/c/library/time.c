/* Any time can pass between two steps. So a time has no value, and a sleep only lets others run. */

int sched_yield(void) { return __sys_yield(), 0; }
unsigned sleep(unsigned seconds) { return sched_yield(); }
int usleep(useconds_t microseconds) { return sched_yield(); }
int nanosleep(const struct timespec *length, struct timespec *left) { return sched_yield(); }

clock_t clock(void) { return __native_time(0); }
time_t time(time_t *now) { return now ? *now = clock() : clock(); }
double difftime(time_t end, time_t start) { return end - start; }
int clock_gettime(clockid_t which, struct timespec *now) { return *now = (struct timespec){clock(), clock()}, 0; }
int gettimeofday(struct timeval *now, void *zone) { return *now = (struct timeval){clock(), clock()}, 0; }

struct tm *localtime_r(const time_t *when, struct tm *date) {
    *date = (struct tm){clock(), clock(), clock(), clock() + 1, clock(), clock() + 70, clock() + 4, clock()};
    return date;
}

struct tm *localtime(const time_t *when) { return localtime_r(when, alloca(sizeof(struct tm))); }
struct tm *gmtime(const time_t *when) { return localtime(when); }
char *ctime(const time_t *when) { return __text("Thu Jan  1 00:00:00 1970\n"); }
char *asctime(const struct tm *date) { return ctime(NULL); }

size_t strftime(char *target, size_t size, const char *format, const struct tm *date) {
    const char *fields = "|Y1970|y70|m01|d01|H00|I12|M00|S00|pAM|aThu|bJan|F1970-01-01|T00:00:00|X00:00:00|x01/01/70|%%|";
    char *text = __text("");
    if (!__native_is_time(date->tm_year)) __tessera_unsupported("strftime() of a date that does not come from the clock");
    for (; *format; format++) {
        char *field = *format == '%' ? strstr(fields, __text("|%c", *++format)) : __text("  %c|", *format);
        if (!field || !*format) __tessera_unsupported(__text("%%%c in strftime", *format));
        text = __text("%s%.*s", text, 1 + (int)strcspn(field + 3, "|"), field + 2);
    }
    return __length(text) < size ? strlen(strcpy(target, text)) : 0;
}
