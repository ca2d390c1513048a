void wait_for_signal(void) {
    sigset_t usr1, before;
    sigemptyset(&usr1);
    sigaddset(&usr1, SIGUSR1);
    sigprocmask(SIG_BLOCK, &usr1, &before);
    while (!arrived)
        sigsuspend(&before);
    sigprocmask(SIG_SETMASK, &before, NULL);
}
