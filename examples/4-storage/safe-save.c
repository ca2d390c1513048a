// tessera: crashes=1
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <tessera.h>

#define ANEW O_WRONLY | O_CREAT | O_TRUNC

void save(char *text) {
    int fd = open("notes", ANEW, 0644);
    write(fd, text, strlen(text));
    close(fd);
}

char *load(void) {
    static char text[16];
    int fd = open("notes", O_RDONLY);
    read(fd, text, 15);
    return text;
}

int main(void) {
    int fd = open("notes", ANEW, 0644);
    write(fd, "old", 3);
    sync();
    puts("begun");
    save("new");
    puts("saved");
    assert(strcmp(load(), "new") == 0);
}

void recover(void) {  // power is back
    printf("[%s]", load());
}

TESSERA_AT_END
int old_or_new(const char *out) {
    if (!strstr(out, "begun") ||
        !strstr(out, "["))
        return 1;
    return strstr(out, "[new]") ||
        !strcmp(out, "begun\n[old]");
}
