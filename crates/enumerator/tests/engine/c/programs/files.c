// Streams, descriptors, directories and mappings.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRY(call) ({ errno = 0; long result = (call); printf("%s = %ld %s\n", #call, result, result < 0 ? strerror(errno) : ""); })

int main(void) {
    char line[16], *any = NULL;
    size_t room = 0;
    struct stat status;
    FILE *file = fopen("notes", "w+");
    fprintf(file, "first line\n%d 2.5\nlast", 42);
    TRY((stat("notes", &status), status.st_size));
    TRY(ftell(file));
    rewind(file);
    TRY((stat("notes", &status), status.st_size));
    puts(fgets(line, 6, file));
    TRY(ungetc(fgetc(file) + 1, file));
    TRY(getline(&any, &room, file));
    int number;
    TRY(fscanf(file, "%d", &number) + number);
    TRY(fread(line, 2, 8, file));
    TRY(feof(file));
    TRY(fseek(file, -2, SEEK_END));
    TRY(fputs("XYZ", file) > 0);
    TRY(fclose(file));
    TRY(fopen("absent", "r") ? 0 : -1);

    int descriptor = open("notes", O_RDWR), twin = dup(descriptor);
    TRY(lseek(descriptor, 18, SEEK_SET));
    TRY(read(twin, memset(line, 0, sizeof line), 15));
    puts(line);
    char *pages = mmap(NULL, 4, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    *pages = 'F';
    TRY(munmap(pages, 4));
    TRY((lseek(twin, 0, SEEK_SET), read(descriptor, line, 1), *line));
    TRY(ftruncate(descriptor, 3));
    TRY(close(twin));
    TRY(close(twin));
    TRY(open("notes", O_CREAT | O_EXCL, 0600));

    TRY(mkdir("folder", 0700));
    TRY(link("notes", "folder/same"));
    TRY(symlink("folder/same", "short"));
    TRY((stat("short", &status), status.st_nlink * 10 + S_ISREG(status.st_mode)));
    TRY(readlink("short", line, sizeof line));
    TRY(rmdir("folder"));
    TRY(rename("notes", "folder/moved"));
    TRY(access("notes", F_OK));
    DIR *folder = opendir("folder");
    size_t letters = 0;
    for (struct dirent *entry; (entry = readdir(folder));) letters += strlen(entry->d_name);
    TRY(letters + closedir(folder));
    TRY(remove("short"));
}
