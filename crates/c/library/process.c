static struct exit_handler { void (*function)(void); struct exit_handler *next; } *__exit_handlers;
static char *__no_variables[1];
char **environ = __no_variables;

char *getenv(const char *name) { return NULL; }
pid_t getpid(void) { return __sys_getpid(); }
pid_t getppid(void) { return __sys_switch(), __sys_parent_id(); }
uid_t getuid(void) { return 1000; }
uid_t geteuid(void) { return 1000; }
pid_t fork(void) {
    __note_company();
    return __sys_fork() ?: (__claim_child(), 0);
}


pid_t vfork(void) { return fork(); }

long sysconf(int name) {
    /* Two processors are the fewest with which workers can overtake each other. */
    return name == _SC_PAGESIZE ? PAGE_SIZE : 2;
}

static pid_t __wait_for(pid_t child, int *status, int options) {
    if (child < -1) __tessera_unsupported("a process group");
    int *found = __sys_wait(child, options & WNOHANG, options & WUNTRACED, options & WCONTINUED);
    if (found == (int *)BROKEN_WAIT) return __fail_with(EINTR);
    if (found == FAILED) return -1;
    if (status && found[0]) *status = found[1];
    return found[0];
}

pid_t waitpid(pid_t child, int *status, int options) { return __wait_for(child, status, options); }
pid_t wait(int *status) { return __wait_for(-1, status, 0); }

INTERNAL int atexit(void (*function)(void)) {
    __sys_switch();
    struct exit_handler *handler = alloca(sizeof *handler);
    *handler = (struct exit_handler){function, __exit_handlers};
    __exit_handlers = handler;
    return 0;
}

INTERNAL void _exit(int status) {
    __guard_ending(0);
    /* It would seem to have no problem, having only said how to use it. */
    if (__native_setting("wants words") && !__native_setting("is graded") && !__has_company && status)
        __native_fail(UNSUPPORTED, __text("the program is given no arguments, and exits with status %d", status));
    __sys_exit(__native_is_set((void *)(long)status) ? status : 0);
}

void _Exit(int status) { _exit(status); }

static void __run_hooks(const char *kind) {
    void (*hook)(void);
    for (int place = 0; (hook = __native_hook(kind, place)); place++) hook();
}

INTERNAL void exit(int status) {
    for (struct exit_handler *handler; (handler = __exit_handlers); handler->function()) __exit_handlers = handler->next;
    __run_hooks("destructor");
    /* Others can come before the flush and after it. That cannot depend on the text, which a search may forget. */
    if (__native_setting("prints")) __sys_switch(), __flush_all();
    _exit(status);
}

INTERNAL static void __run_main(int (*main)(int, char **, char **), int count, char **words) {
    /* Otherwise it depends on what descriptor 1 is at the first write. */
    if (!__native_setting("redirects")) __output.buffering = __native_setting("buffering");
    __run_hooks("constructor");
    exit(main(count, words, environ));
}

void __start(void *main) {
    int count = 0;
    while (__native_word(count)) count++;
    char **words = alloca((count + 1) * sizeof *words);
    for (int place = 0; place <= count; place++) words[place] = __native_word(place);
    __run_main(main, count, words);
}

void __recover(void *recover) { __run_main(recover, 0, NULL); }

/* What a thread stands in while the power can still fail at the end. */
void __idle(void) { __guard_ending(1), __sys_end_thread(); }
