int main(void) {
    char *echo[] = {"echo", "x y z", NULL};
    char *cat[] = {"cat", NULL};
    char *wc[] = {"wc", "-c", NULL};
    pipeline(echo, cat);
    puts("$");
    pipeline(echo, wc);
    puts(wait(NULL) < 0 ? "$" : "a zombie");
}

TESSERA_AT_END
int counts_two(const char *out) {
    return strcmp(out, "x y z\n$\n6\n$\n") == 0;
}
