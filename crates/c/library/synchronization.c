/* Making one anew frees it, as overwriting it would. */
INTERNAL int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
    __sys_switch();
    *mutex = (pthread_mutex_t){0, attributes ? attributes->__kind : PTHREAD_MUTEX_NORMAL};
    __sys_give_up(&mutex->__word);
    return 0;
}

INTERNAL static int __lock(pthread_mutex_t *mutex, int gives_up, int refusal) {
    if (mutex->__kind == PTHREAD_MUTEX_ERRORCHECK && refusal != EBUSY && __sys_holds(&mutex->__word)) return EDEADLK;
    return __sys_acquire(&mutex->__word, mutex->__kind == PTHREAD_MUTEX_RECURSIVE, gives_up) ? 0 : refusal;
}

int pthread_mutex_lock(pthread_mutex_t *mutex) { return __lock(mutex, 0, 0); }
int pthread_mutex_trylock(pthread_mutex_t *mutex) { return __lock(mutex, 1, EBUSY); }
int pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *end) { return __lock(mutex, 1, ETIMEDOUT); }
INTERNAL int pthread_mutex_destroy(pthread_mutex_t *mutex) { return __sys_switch(), __sys_is_locked(&mutex->__word) ? EBUSY : 0; }

INTERNAL static int __not_held(pthread_mutex_t *mutex, const char *deed) {
    if (mutex->__kind == PTHREAD_MUTEX_NORMAL) __native_fail(UNDEFINED, __text("it %s a mutex that it does not hold", deed));
    return EPERM;
}

int pthread_mutex_unlock(pthread_mutex_t *mutex) { return __sys_release(&mutex->__word) ? __not_held(mutex, "unlocks") : 0; }

int pthread_mutexattr_init(pthread_mutexattr_t *attributes) { return attributes->__kind = PTHREAD_MUTEX_NORMAL; }
int pthread_mutexattr_settype(pthread_mutexattr_t *attributes, int kind) { return attributes->__kind = kind, 0; }
int pthread_mutexattr_setpshared(pthread_mutexattr_t *attributes, int sharing) { return 0; }
int pthread_mutexattr_destroy(pthread_mutexattr_t *attributes) { return 0; }

int pthread_spin_init(pthread_spinlock_t *lock, int sharing) { return pthread_mutex_init(lock, NULL); }
int pthread_spin_lock(pthread_spinlock_t *lock) { return pthread_mutex_lock(lock); }
int pthread_spin_trylock(pthread_spinlock_t *lock) { return pthread_mutex_trylock(lock); }
int pthread_spin_unlock(pthread_spinlock_t *lock) { return pthread_mutex_unlock(lock); }
int pthread_spin_destroy(pthread_spinlock_t *lock) { return 0; }

/* For a counter or a queue. Its handle is made now, so that it does not depend on who uses it first. */
INTERNAL static void __make_word(long *word, unsigned count) {
    *word = 0;
    __sys_set_count(word, count);
}

int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *attributes) {
    return __sys_switch(), __make_word(&condition->__word, 0), 0;
}

static int __wait(pthread_cond_t *condition, pthread_mutex_t *mutex, int has_timeout) {
    if (!__sys_holds(&mutex->__word)) return __not_held(mutex, "waits on a condition with");
    __sys_switch();
    __sys_enqueue(&condition->__word);
    int depth = __sys_give_up(&mutex->__word);
    int is_woken = !(has_timeout || __native_setting("spurious")) || __sys_sleep(&condition->__word, 1);
    __sys_retake(&condition->__word, &mutex->__word, depth);
    return is_woken || !has_timeout ? 0 : ETIMEDOUT;
}

int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) { return __wait(condition, mutex, 0); }
int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *end) { return __wait(condition, mutex, 1); }
int pthread_cond_broadcast(pthread_cond_t *condition) { return __sys_switch(), __sys_wake_all(&condition->__word, INT_MAX), 0; }

int pthread_cond_signal(pthread_cond_t *condition) {
    __sys_switch();
    if (!__sys_wake_all(&condition->__word, 1)) __sys_wake_one(&condition->__word);
    return 0;
}

int pthread_cond_destroy(pthread_cond_t *condition) { return 0; }
int pthread_condattr_init(pthread_condattr_t *attributes) { return 0; }
int pthread_condattr_setpshared(pthread_condattr_t *attributes, int sharing) { return 0; }
int pthread_condattr_setclock(pthread_condattr_t *attributes, clockid_t clock) { return 0; }
int pthread_condattr_destroy(pthread_condattr_t *attributes) { return 0; }

/* Readers pass a writer that waits, as they do in glibc by default. */
static _Thread_local int __rwlocks_held;

static int __take_rwlock(pthread_rwlock_t *lock, int writes, int gives_up) {
    long *rivals = writes ? &lock->__holders : &lock->__writers;
    if (gives_up) __sys_switch();
    else __sys_wait_for_zero(rivals);
    if (__sys_count(rivals)) return EBUSY;
    __sys_up(&lock->__holders);
    if (writes) __sys_up(&lock->__writers);
    return __rwlocks_held++, 0;
}

int pthread_rwlock_rdlock(pthread_rwlock_t *lock) { return __take_rwlock(lock, 0, 0); }
int pthread_rwlock_wrlock(pthread_rwlock_t *lock) { return __take_rwlock(lock, 1, 0); }
int pthread_rwlock_tryrdlock(pthread_rwlock_t *lock) { return __take_rwlock(lock, 0, 1); }
int pthread_rwlock_trywrlock(pthread_rwlock_t *lock) { return __take_rwlock(lock, 1, 1); }
int pthread_rwlock_destroy(pthread_rwlock_t *lock) { return 0; }

int pthread_rwlock_init(pthread_rwlock_t *lock, const pthread_rwlockattr_t *attributes) {
    return __sys_switch(), __make_word(&lock->__holders, 0), __make_word(&lock->__writers, 0), 0;
}

int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
    __sys_switch();
    long holders = __sys_count(&lock->__holders);
    if (!holders || !__rwlocks_held--) __native_fail(UNDEFINED, "it unlocks a read-write lock that it does not hold");
    __sys_set_count(&lock->__holders, holders - 1);
    __sys_set_count(&lock->__writers, 0);
    return 0;
}

INTERNAL int pthread_barrier_init(pthread_barrier_t *barrier, const pthread_barrierattr_t *attributes, unsigned count) {
    if (!count) return EINVAL;
    __sys_switch();
    __make_word(&barrier->__word, 0);
    barrier->__count = count, barrier->__arrived = 0;
    return 0;
}

INTERNAL int pthread_barrier_wait(pthread_barrier_t *barrier) {
    __sys_switch();
    if (++barrier->__arrived != barrier->__count) return __sys_enqueue(&barrier->__word), __sys_sleep(&barrier->__word, 0), 0;
    barrier->__arrived = 0;
    __sys_wake_all(&barrier->__word, INT_MAX);
    return PTHREAD_BARRIER_SERIAL_THREAD;
}

int pthread_barrier_destroy(pthread_barrier_t *barrier) { return 0; }

static int __down(sem_t *semaphore, int gives_up, int refusal) {
    long is_taken = __result(__sys_down(&semaphore->__word, gives_up));
    return is_taken > 0 ? 0 : is_taken ? -1 : __fail_with(refusal);
}

int sem_init(sem_t *semaphore, int is_shared, unsigned count) {
    return count > INT_MAX ? __fail_with(EINVAL) : (__sys_switch(), __make_word(&semaphore->__word, count), 0);
}

int sem_wait(sem_t *semaphore) { return __down(semaphore, 0, 0); }
int sem_trywait(sem_t *semaphore) { return __down(semaphore, 1, EAGAIN); }
int sem_timedwait(sem_t *semaphore, const struct timespec *end) { return __down(semaphore, 1, ETIMEDOUT); }
int sem_post(sem_t *semaphore) { return __sys_switch(), __sys_up(&semaphore->__word), 0; }
int sem_getvalue(sem_t *semaphore, int *count) { return __sys_switch(), *count = __sys_count(&semaphore->__word), 0; }
int sem_destroy(sem_t *semaphore) { return 0; }
