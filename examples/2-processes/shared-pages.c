#include <assert.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int *new_counter(void) {
    return mmap(NULL, sizeof(int),
        PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

int main(void) {
    int *done = new_counter();
    if (fork() == 0) {
        *done += 1;
        _exit(0);
    }
    wait(NULL);
    assert(*done == 1);
}
