#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <tessera.h>

void pipeline(char **left, char **right) {
    int ends[2];
    pipe(ends);
    if (fork() == 0) {
        dup2(ends[1], 1);
        execvp(left[0], left);
    }
    if (fork() == 0) {
        dup2(ends[0], 0);
        execvp(right[0], right);
    }
    wait(NULL);
    wait(NULL);
}

int main(void) {
    char *echo[] = {"echo", "a b", NULL};
    char *wc[] = {"wc", "-w", NULL};
    pipeline(echo, wc);
    puts("$");  // the next prompt
}

TESSERA_AT_END
int counts_two(const char *out) {
    return strcmp(out, "2\n$\n") == 0;
}
