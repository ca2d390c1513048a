// gcc only warns of all this, and course code is full of it.
struct a { int n; };

main() {
    char *text = malloc(8);
    unsigned *other = text;
    long number = text;
    int n = 4, *pointer = &n;
    strcpy(text, "old");
    later(text, sqrt(16));
    printf("%d %d %d\n", pointer == -1, (other != pointer), number == text);
    exit(0);
}

void later(text, root) char *text; double root; { printf("%s %d %.1f\n", text, strlen(text), root); }
