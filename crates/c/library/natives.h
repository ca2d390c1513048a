/* The files of the library are compiled as one, with this first. src/library.rs leaves out the functions that a program cannot reach. */
#include <assert.h>
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <tessera.h>
#include <unistd.h>

/* Such a function's own accesses have no switch point and are in no race. It calls __sys_switch() where others could tell. */
#define INTERNAL __attribute__((section("internal")))
#define WHOLE ((size_t)-1)

/* src/machine/natives.rs. A temporary, such as __native_string gives, lives for as long as anything points to it. */
void *__native_allocate(size_t size, int is_zeroed), *__native_reallocate(void *, size_t), __native_free(void *);
void *__native_map(size_t size, int mapping, int inode, off_t offset), __native_unmap(void *), __native_end_variables(void);
int __native_mapping(void *);
size_t __native_size(const void *whole);
char *__native_snapshot(const void *, size_t), *__native_string(const char *, size_t most), *__native_format(const char *, va_list);
void *__native_copy(void *, const void *, size_t), *__native_fill(void *, int, size_t);
double __native_parse_float(const char *), __native_mathematics(const char *function, double, double);
long __native_time(long shown), __native_is_time(long), __native_is_set(void *), __native_values_to_draw(long count), __native_setting(const char *);
char *__native_word(int place);
void *__native_hook(const char *kind, int place), __native_set_home(void *function, int line);
int __native_line(void), __native_is_submitted(void), __native_count_frames(int are_submitted), __native_is_in(const char *function);
void __native_refuse_ending(void);
enum owner { HARNESS, CHILD_OF_HARNESS, SUBMISSION };
enum failure { FAILED_ASSERTION, MISUSED_MEMORY, UNDEFINED, UNSUPPORTED };
void __native_fail(enum failure, const char *message);

/* src/system.rs. One that fails sets errno and gives -1, and a wait that a handler has broken gives -2. */
long __sys_switch(), __sys_yield(), __sys_fence(), __sys_mask(), __sys_choose();
long __sys_spawn(), __sys_end_thread(), __sys_join(), __sys_thread_id();
long __sys_fork(), __sys_begin_exec(), __sys_exec(), __sys_exit(), __sys_getpid(), __sys_parent_id(), __sys_owner();
long __sys_kill(), __sys_disposition(), __sys_change_mask(), __sys_pending(), __sys_take_signal(), __sys_pause();
long __sys_alarm(), __sys_check_signals(), __sys_trap(), __sys_mask_traps();
long __sys_write(), __sys_close(), __sys_closes_on_exec(), __sys_duplicate(), __sys_flock();
long __sys_open(), __sys_seek(), __sys_truncate(), __sys_fsync(), __sys_map(), __sys_sync(), __sys_block_read(), __sys_block_write();
long __sys_rename(), __sys_link(), __sys_symlink(), __sys_unlink(), __sys_mkdir(), __sys_rmdir(), __sys_chdir();
long __sys_acquire(), __sys_release(), __sys_holds(), __sys_is_locked(), __sys_give_up(), __sys_retake();
long __sys_count(), __sys_set_count(), __sys_down(), __sys_up(), __sys_wait_for_zero();
long __sys_enqueue(), __sys_sleep(), __sys_wake_all(), __sys_wake_one();
char *__sys_read(), *__sys_readlink(), *__sys_list(), *__sys_working_directory();
int *__sys_wait(), *__sys_pipe(), *__sys_stat();
struct examined { enum { INPUT, CONSOLE } kind; int offset, lock, reads, writes, closes_on_exec, inode; } *__sys_examine();
#define FAILED ((void *)-1)
#define BROKEN_WAIT (-2)

static _Thread_local int __errno;
int *__errno_location(void) { return &__errno; }

static int __fail_with(int error) {
    __errno = error;
    return -1;
}

/* A temporary. */
static char *__text(const char *format, ...) {
    va_list list;
    va_start(list, format);
    return __native_format(format, list);
}

static size_t __length(const char *temporary) { return __native_size(temporary) - 1; }

/* What an INTERNAL function stores for its caller is an access like any other. */
#define GIVE(target, value) ({ __typeof__(*(target)) given = (value); memcpy(target, &given, sizeof given); })

int __tessera_unsupported(const char *what) { __native_fail(UNSUPPORTED, __text("%s is not supported in Tessera", what)); }
