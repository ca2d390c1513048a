#include <sys/ipc.h>
#define SHM_R 0400
#define SHM_W 0200
#define SHM_RDONLY 010000
struct shmid_ds { size_t shm_segsz; };
int shmget(key_t, size_t, int), shmdt(const void *), shmctl(int, int, struct shmid_ds *);
void *shmat(int, const void *, int);
