#define LARGEST_READ (1 << 20)

static long __result(long result) { return result == BROKEN_WAIT ? __fail_with(EINTR) : result; }

/* The data is a temporary. A write that could fit in a pipe is never split, and one to the console gives 0. */
static ssize_t __write_all(int descriptor, const char *data, size_t size) {
    size_t written = 0;
    do {
        long more = __result(__sys_write(descriptor, data + written, size - written, size <= PIPE_BUF ? size : 1));
        if (more < 0) return written ? written : -1;
        written += more ? more : size;
    } while (written < size);
    return size;
}

/* A temporary, or NULL. */
static char *__read_some(int descriptor, size_t size) {
    char *data = __sys_read(descriptor, size < LARGEST_READ ? size : LARGEST_READ);
    if (data == (char *)BROKEN_WAIT) __fail_with(EINTR);
    if (data == (char *)BROKEN_WAIT || data == FAILED) return NULL;
    if (size && !__native_size(data) && !__native_setting("has input") && __sys_examine(descriptor)->kind == INPUT)
        __native_fail(UNSUPPORTED, "the program reads input, but none is given");
    return data;
}

ssize_t write(int descriptor, const void *data, size_t size) { return __write_all(descriptor, __native_snapshot(data, size), size); }
int close(int descriptor) { return __sys_close(descriptor); }
int dup(int descriptor) { return __sys_duplicate(descriptor, -1); }
int dup2(int descriptor, int onto) { return onto < 0 ? __fail_with(EBADF) : __sys_duplicate(descriptor, onto); }
int pipe(int *ends) { return pipe2(ends, 0); }

ssize_t read(int descriptor, void *target, size_t size) {
    char *data = __read_some(descriptor, size);
    return data ? (memcpy(target, data, __native_size(data)), __native_size(data)) : -1;
}

int pipe2(int *ends, int flags) {
    if (flags & ~O_CLOEXEC) __tessera_unsupported("a pipe that does not block");
    memcpy(ends, __sys_pipe(flags != 0), 2 * sizeof(int));
    return 0;
}

static int __is_console(int descriptor) {
    struct examined *found = __sys_examine(descriptor);
    return found != FAILED && found->kind == CONSOLE;
}

int isatty(int descriptor) { return (__is_console(descriptor) && __native_setting("buffering") == 1) || (__fail_with(ENOTTY), 0); }

int fcntl(int descriptor, int command, ...) {
    va_list list;
    va_start(list, command);
    if (command == F_SETFD) return __sys_closes_on_exec(descriptor, va_arg(list, int) & FD_CLOEXEC);
    if (command != F_GETFD) __tessera_unsupported("fcntl() other than with F_GETFD and F_SETFD");
    struct examined *found = __sys_examine(descriptor);
    return found == FAILED ? -1 : found->closes_on_exec;
}

int flock(int descriptor, int operation) {
    int kind = operation & ~LOCK_NB, gives_up = operation != kind;
    struct examined *found = __sys_examine(descriptor);
    if (found == FAILED) return -1;
    if (kind != LOCK_SH && kind != LOCK_EX && kind != LOCK_UN) return __fail_with(EINVAL);
    /* To change its kind, Linux first lets go of the lock. */
    if (found->lock && found->lock != kind && !gives_up && __sys_flock(descriptor, kind, 1) == 0) return 0;
    return __result(__sys_flock(descriptor, kind, gives_up));
}
