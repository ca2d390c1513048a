#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define READS 1

int main(void) {
    int fd = open("letters",
                  O_RDWR | O_CREAT, 0644);
    write(fd, "abcd", 4);
    lseek(fd, 0, SEEK_SET);

    char got[READS + 1] = {0};
    int pid = fork();
    for (int i = 0; i < READS; i++) {
        sleep(1);  // the other may run
        read(fd, &got[i], 1);
    }
    if (pid != 0)  // the parent alone
        puts(got);
}
