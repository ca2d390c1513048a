#include <stddef.h>
typedef int pid_t, key_t, clockid_t;
typedef unsigned mode_t, uid_t, gid_t, id_t, useconds_t, pthread_key_t, uint, u_int;
typedef long ssize_t, off_t, time_t, clock_t, suseconds_t;
typedef unsigned long ino_t, dev_t, nlink_t, pthread_t, ulong, u_long;
typedef unsigned short ushort, u_short;
typedef unsigned char u_char;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;

/* The kernel knows a lock, a counter or a queue by the place of its word. */
typedef struct __tessera_mutex { long __word; int __kind; } pthread_mutex_t, pthread_spinlock_t;
typedef struct __tessera_condition { long __word; } pthread_cond_t;
typedef struct __tessera_rwlock { long __holders, __writers; } pthread_rwlock_t;
typedef struct __tessera_barrier { long __word; unsigned __count, __arrived; } pthread_barrier_t;
typedef struct __tessera_once { long __word; int __is_done; } pthread_once_t;
typedef struct __tessera_attributes { int __kind; } pthread_attr_t, pthread_mutexattr_t, pthread_condattr_t,
    pthread_rwlockattr_t, pthread_barrierattr_t;
