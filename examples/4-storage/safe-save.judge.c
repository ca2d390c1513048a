int main(void) {
    int fd = open("notes", ANEW, 0644);
    write(fd, "old and long", 12);
    sync();
    puts("begun");
    save("ok");
    puts("saved");
    assert(strcmp(load(), "ok") == 0);
}

TESSERA_AT_END
int old_or_new(const char *out) {
    if (!strstr(out, "begun") || !strstr(out, "[")) return 1;
    return strstr(out, "[ok]") || !strcmp(out, "begun\n[old and long]");
}
