#define SIGNALS 32

static struct sigaction __actions[SIGNALS];
static _Thread_local void (*__trap)(void);

static int __is_signal(int number) {
    if (number >= SIGNALS && number < NSIG) __tessera_unsupported("a real-time signal");
    return (number > 0 && number < SIGNALS) || (__fail_with(EINVAL), 0);
}

int sigemptyset(sigset_t *set) { return set->__bits = 0; }
int sigfillset(sigset_t *set) { return set->__bits = ~1u, 0; }
int sigaddset(sigset_t *set, int number) { return __is_signal(number) ? (set->__bits |= 1u << number, 0) : -1; }
int sigdelset(sigset_t *set, int number) { return __is_signal(number) ? (set->__bits &= ~(1u << number), 0) : -1; }
int sigismember(const sigset_t *set, int number) { return __is_signal(number) ? set->__bits >> number & 1 : -1; }

/* With no switch point and no interruption. Gives the mask as it was. */
static unsigned __change_mask_at_once(int how, unsigned bits) {
    __sys_mask(1);
    unsigned before = __sys_change_mask(how, bits);
    __sys_mask(0);
    return before;
}

/* See `Reply::Interrupted`. src/machine/run.rs says what the result means for a wait. */
INTERNAL int __interrupted(unsigned signals, int masks) {
    int result = 0;
    if (!signals) {
        __sys_mask_traps(1);
        __trap();
        __sys_mask_traps(0);
    }
    for (int number = 1; number < SIGNALS; number++) {
        if (!(signals >> number & 1)) continue;
        struct sigaction action = __actions[number];
        if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
        unsigned before = __change_mask_at_once(SIG_BLOCK, action.sa_mask.__bits | (action.sa_flags & SA_NODEFER ? 0 : 1u << number));
        if (action.sa_flags & SA_RESETHAND) __actions[number].sa_handler = SIG_DFL, __sys_disposition(number, 0);
        action.sa_sigaction(number, &(siginfo_t){number}, NULL);
        __change_mask_at_once(SIG_SETMASK, before);
        result = result == 2 || !(action.sa_flags & SA_RESTART) ? 2 : 1;
    }
    while (masks--) __sys_mask(1);
    return result;
}

INTERNAL int sigaction(int number, const struct sigaction *action, struct sigaction *before) {
    if (!__is_signal(number)) return -1;
    struct sigaction wanted, old;
    if (action) {
        memcpy(&wanted, action, sizeof wanted);
        if (number == SIGCHLD && wanted.sa_flags & SA_NOCLDWAIT) __tessera_unsupported("SA_NOCLDWAIT");
        int was_ignored = __sys_disposition(number, wanted.sa_handler == SIG_DFL ? 0 : wanted.sa_handler == SIG_IGN ? 1 : 2);
        if (was_ignored < 0) return -1;
        /* That can have been inherited through an exec. */
        if (was_ignored) __actions[number].sa_handler = SIG_IGN;
    }
    old = __actions[number];
    if (action) __actions[number] = wanted;
    if (before) GIVE(before, old);
    return 0;
}

sighandler_t signal(int number, sighandler_t handler) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    return sigaction(number, &action, &action) ? SIG_ERR : action.sa_handler;
}

int kill(pid_t process, int number) {
    if (process < 0) __tessera_unsupported("a process group");
    if ((number && !__is_signal(number)) || __sys_kill(process, number) < 0) return -1;
    return __sys_check_signals(), 0;
}

int raise(int number) { return kill(getpid(), number); }

int sigprocmask(int how, const sigset_t *set, sigset_t *before) {
    if (set && (how < SIG_BLOCK || how > SIG_SETMASK)) return __fail_with(EINVAL);
    unsigned bits = set ? __sys_change_mask(how, set->__bits) : __sys_change_mask(SIG_BLOCK, 0);
    if (before) before->__bits = bits;
    return __sys_check_signals(), 0;
}

int pthread_sigmask(int how, const sigset_t *set, sigset_t *before) { return sigprocmask(how, set, before) ? EINVAL : 0; }
int sigpending(sigset_t *set) { return set->__bits = __sys_pending(), 0; }
int sigwait(const sigset_t *set, int *number) { return *number = __sys_take_signal(set->__bits), 0; }

/* A signal that comes just before the call does not end it. */
int pause(void) { return __sys_switch(), __result(__sys_pause()); }

int sigsuspend(const sigset_t *set) {
    unsigned bits = set->__bits;
    __sys_switch();
    __sys_mask(1);
    bits = __sys_change_mask(SIG_SETMASK, bits);
    __sys_pause();
    __sys_change_mask(SIG_SETMASK, bits);
    __sys_mask(0);
    return __fail_with(EINTR);
}

unsigned alarm(unsigned seconds) { return __sys_alarm(seconds != 0) ? __native_time(1) : 0; }

int setitimer(int which, const struct itimerval *timer, struct itimerval *before) {
    if (which != ITIMER_REAL || before) __tessera_unsupported("a timer other than ITIMER_REAL, or asking for its old value,");
    struct itimerval it = *timer;
    __sys_alarm(!(it.it_value.tv_sec || it.it_value.tv_usec) ? 0 : it.it_interval.tv_sec || it.it_interval.tv_usec ? 2 : 1);
    return 0;
}
