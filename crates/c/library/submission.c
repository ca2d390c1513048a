/* A submission may end the processes that it has forked, and threads in which no harness waits for it to return. */
static void __guard_ending(int is_of_thread) {
    if (!__native_setting("is graded")) return;
    int submitted = __native_count_frames(1), trusted = __native_count_frames(0), is_spawned = __native_is_in("__run_thread");
    if (is_of_thread && is_spawned && !trusted) return;
    /* It may have given exit() itself to pthread_create(). */
    if (submitted ? __sys_owner(0) != SUBMISSION : is_spawned && !trusted && !__native_is_in("__end_thread") && __sys_owner(0) == HARNESS)
        __native_refuse_ending();
}

static void __claim_child(void) {
    if (__native_setting("is graded") && __native_count_frames(1)) __sys_owner(1);
}

