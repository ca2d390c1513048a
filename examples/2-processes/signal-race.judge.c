#include <signal.h>
#include <unistd.h>
#include <tessera.h>
#define judge_asleep(call) ({ extern int judge_has_slept; judge_has_slept = 1; call; })
#define pause() judge_asleep(pause())
#define sigsuspend(mask) judge_asleep(sigsuspend(mask))
#define sigwait(set, number) judge_asleep(sigwait(set, number))

int judge_has_slept;

TESSERA_REACHABLE int judge_sleeps(void) { return judge_has_slept; }

int main(void) {
    signal(SIGUSR1, handler);
    for (int round = 0; round < 2; round++) {
        arrived = 0;
        if (fork() == 0) {
            kill(getppid(), SIGUSR1);
            _exit(0);
        }
        wait_for_signal();
        sigset_t blocked;
        sigprocmask(SIG_BLOCK, NULL, &blocked);
        assert(arrived && !sigismember(&blocked, SIGUSR1));
        wait(NULL);
    }
}
