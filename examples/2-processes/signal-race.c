#include <assert.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

volatile sig_atomic_t arrived;

void handler(int number) {
    arrived = 1;
}

void wait_for_signal(void) {
    while (!arrived)
        pause();  // until a handler runs
}

int main(void) {
    signal(SIGUSR1, handler);
    if (fork() == 0) {
        kill(getppid(), SIGUSR1);
        _exit(0);
    }
    wait_for_signal();
    assert(arrived);
    wait(NULL);
}
