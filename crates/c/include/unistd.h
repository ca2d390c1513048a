#include <sys/types.h>
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84
typedef long intptr_t;
extern char *optarg, **environ;
extern int optind, opterr, optopt;
int getopt(int, char *const *, const char *);
pid_t fork(void), vfork(void), getpid(void), getppid(void), gettid(void);
uid_t getuid(void), geteuid(void);
void _exit(int), sync(void), *sbrk(intptr_t);
int execv(const char *, char *const *), execvp(const char *, char *const *), execve(const char *, char *const *, char *const *);
int execl(const char *, const char *, ...), execlp(const char *, const char *, ...);
ssize_t read(int, void *, size_t), write(int, const void *, size_t), readlink(const char *, char *, size_t);
off_t lseek(int, off_t, int);
int close(int), pipe(int *), pipe2(int *, int), dup(int), dup2(int, int), isatty(int), fsync(int), fdatasync(int);
int truncate(const char *, off_t), ftruncate(int, off_t), access(const char *, int), chdir(const char *);
int link(const char *, const char *), symlink(const char *, const char *), unlink(const char *), rmdir(const char *);
char *getcwd(char *, size_t);
unsigned sleep(unsigned), alarm(unsigned);
int usleep(useconds_t), pause(void), getpagesize(void);
long sysconf(int);
