/* Into a pipe, printf only fills a buffer, and fork copies that buffer. */
#include <stdio.h>
#include <unistd.h>

int main(void) {
    printf("start ");
    if (fork() == 0) {
        printf("child\n");
        return 0;
    }
    printf("parent\n");
    return 0;
}
