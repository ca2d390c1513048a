#include <stdio.h>
#include <unistd.h>
#include <sys/wait.h>

int main(void) {
    int a[2], b[2];
    pipe(a);
    pipe(b);
    if (fork() == 0) {
        dup2(a[1], 1);
        close(a[0]); close(a[1]); close(b[0]); close(b[1]);
        execlp("echo", "echo", "hello", NULL);
    }
    if (fork() == 0) {
        dup2(a[0], 0);
        dup2(b[1], 1);
        close(a[0]); close(a[1]); close(b[0]); close(b[1]);
        execlp("cat", "cat", NULL);
    }
    if (fork() == 0) {
        dup2(b[0], 0);
        close(a[0]); close(a[1]); close(b[0]); close(b[1]);
        execlp("wc", "wc", "-c", NULL);
    }
    close(a[0]); close(a[1]); close(b[0]);
    while (wait(NULL) > 0) {}
    return 0;
}
