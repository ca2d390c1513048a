// Children, pipes, exec and signals, in an order that leaves one output.
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void handle(int number) { printf("handled %d\n", number); }
static void *doubled(void *number) { return (void *)(2 * (long)number); }

static void report(pid_t child) {
    int status;
    waitpid(child, &status, 0);
    printf("%d %d\n", WIFEXITED(status), WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    fflush(stdout);
}

int main(void) {
    int ends[2];
    pid_t child;
    printf("twice\n");
    if (!(child = fork())) exit(300);
    report(child);

    pipe(ends);
    if (!(child = fork())) dup2(ends[0], 0), close(ends[1]), execlp("wc", "wc", "-w", NULL);
    dprintf(ends[1], "one two\nthree\n"), close(ends[1]);
    report(child);
    if (!(child = fork())) for (;;) pause();
    kill(child, SIGTERM);
    report(child);
    child = wait(NULL);
    printf("%d %d\n", child, errno == ECHILD);

    sigset_t set;
    sigemptyset(&set), sigaddset(&set, SIGUSR1);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handle}, NULL);
    sigprocmask(SIG_BLOCK, &set, NULL);
    kill(getpid(), SIGUSR1), kill(getpid(), SIGUSR1);
    sigpending(&set);
    printf("%d\n", sigismember(&set, SIGUSR1));
    sigprocmask(SIG_UNBLOCK, &set, NULL);

    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, doubled, (void *)21);
    pthread_join(thread, &result);
    pthread_mutex_t mutex;
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind), pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ERRORCHECK), pthread_mutex_init(&mutex, &kind);
    printf("%ld %d", (long)result, pthread_mutex_unlock(&mutex));
    pthread_mutex_lock(&mutex);
    printf(" %d %d", pthread_mutex_lock(&mutex), pthread_mutex_trylock(&mutex));
    sem_t semaphore;
    sem_init(&semaphore, 0, 0);
    int taken = sem_trywait(&semaphore);
    printf(" %d %d\n", taken, errno == EAGAIN);
}
