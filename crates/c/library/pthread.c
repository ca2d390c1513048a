#define KEYS 32

/* What threads have returned other than NULL, until they are joined. Only those ask for their ids, which tells them apart. */
static struct result { pthread_t thread; void *value; struct result *next; } *__results;
/* Some thread or process has been started. */
static int __has_company;
static struct { int count; void (*destructors[KEYS])(void *); } __keys;
static _Thread_local void **__specifics;

INTERNAL static void __note_company(void) {
    if (!__has_company) __has_company = 1;
}

INTERNAL static void __end_thread(void *value) {
    __guard_ending(1);
    for (int key = 0; __keys.count > key && __specifics; key++) {
        void *specific = __specifics[key];
        __specifics[key] = NULL;
        if (specific && __keys.destructors[key]) __keys.destructors[key](specific);
    }
    if (__native_setting("joins for results") && __native_is_set(value) && value) {
        struct result *result = alloca(sizeof *result), **link = &__results;
        *result = (struct result){__sys_thread_id(), value};
        while (*link && (*link)->thread < result->thread) link = &(*link)->next;
        result->next = *link, *link = result;
    }
    /* A handler that comes before the end returns here. */
    for (;;) __sys_end_thread();
}

void __run_thread(void *(*function)(void *), void *argument) {
    void *value = function(argument);
    __native_end_variables();
    __end_thread(value);
}

void pthread_exit(void *value) {
    __native_end_variables();
    __end_thread(value);
}

/* glibc stores the id before the thread starts, so the thread can read it. */
INTERNAL static void __give_id(pthread_t *thread, void *(*function)(void *), void *argument) { *thread = __sys_spawn(function, argument); }

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
    __note_company();
    *thread = 0;
    __give_id(thread, function, argument);
    return 0;
}

INTERNAL int pthread_join(pthread_t thread, void **value) {
    if (thread <= 1000) return ESRCH;
    if (__sys_join(thread) < 0) return EDEADLK;
    struct result **link = &__results;
    if (!value) return 0;
    while (*link && (*link)->thread != thread) link = &(*link)->next;
    void *found = *link ? (*link)->value : NULL;
    if (*link) *link = (*link)->next;
    GIVE(value, found);
    return 0;
}

pthread_t pthread_self(void) { return __sys_thread_id(); }
pid_t gettid(void) { return __sys_thread_id(); }
int pthread_equal(pthread_t one, pthread_t other) { return one == other; }
int pthread_yield(void) { return sched_yield(); }
int pthread_detach(pthread_t thread) { return 0; }

int pthread_attr_init(pthread_attr_t *attributes) { return attributes->__kind = 0; }
int pthread_attr_destroy(pthread_attr_t *attributes) { return 0; }
int pthread_attr_setdetachstate(pthread_attr_t *attributes, int state) { return 0; }
int pthread_attr_setscope(pthread_attr_t *attributes, int scope) { return 0; }
int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size) { return 0; }

INTERNAL int pthread_once(pthread_once_t *once, void (*function)(void)) {
    __sys_acquire(&once->__word, 0, 0);
    if (!once->__is_done) function(), once->__is_done = 1;
    return __sys_release(&once->__word);
}

INTERNAL int pthread_key_create(pthread_key_t *key, void (*destructor)(void *)) {
    __sys_switch();
    if (__keys.count == KEYS) __tessera_unsupported("having more than 32 keys");
    __keys.destructors[__keys.count] = destructor;
    GIVE(key, __keys.count++);
    return 0;
}

INTERNAL int pthread_key_delete(pthread_key_t key) { return __sys_switch(), __keys.destructors[key] = NULL, 0; }
void *pthread_getspecific(pthread_key_t key) { return __specifics ? __specifics[key] : NULL; }

int pthread_setspecific(pthread_key_t key, const void *value) {
    if (!__specifics) __specifics = memset(alloca(KEYS * sizeof value), 0, KEYS * sizeof value);
    __specifics[key] = (void *)value;
    return 0;
}
