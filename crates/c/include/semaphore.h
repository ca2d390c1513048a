#include <fcntl.h>
#include <time.h>
typedef struct __tessera_semaphore { long __word; } sem_t;
#define SEM_FAILED ((sem_t *)0)
int sem_init(sem_t *, int, unsigned), sem_destroy(sem_t *), sem_getvalue(sem_t *, int *);
int sem_wait(sem_t *), sem_trywait(sem_t *), sem_timedwait(sem_t *, const struct timespec *), sem_post(sem_t *);
sem_t *sem_open(const char *, int, ...);
int sem_close(sem_t *), sem_unlink(const char *);
