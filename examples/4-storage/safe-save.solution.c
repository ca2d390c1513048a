void save(char *text) {
    int fd = open("notes.new", ANEW, 0644);
    write(fd, text, strlen(text));
    fsync(fd);
    close(fd);
    rename("notes.new", "notes");
    int folder = open(".", O_RDONLY);
    fsync(folder);
    close(folder);
}
