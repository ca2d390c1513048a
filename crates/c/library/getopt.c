char *optarg;
int optind = 1, opterr = 1, optopt;

/* As GNU's does, it moves the other words to the end. */
int getopt(int count, char *const *given, const char *options) {
    static int letter_at = 1;
    char **words = (char **)given;
    int place = optind;
    while (*options != '+' && place < count && !__is_option(words[place])) place++;
    if (place >= count || !__is_option(words[place])) return -1;

    char *word = words[place];
    int is_end = !strcmp(word, "--"), letter = word[letter_at++], used = is_end || !word[letter_at];
    const char *known = letter == ':' ? NULL : strchr(options, letter), *fault = known ? NULL : "invalid option";
    optarg = NULL;
    if (known && known[1] == ':') {
        optarg = word[letter_at] ? word + letter_at : known[2] == ':' ? NULL : words[place + 1];
        used = 1 + (optarg && !word[letter_at]);
        if (!optarg && known[2] != ':') fault = "option requires an argument";
    }
    for (letter_at = used ? 1 : letter_at; used--; place++) {
        char *moved = words[place];
        memmove(words + optind + 1, words + optind, (place - optind) * sizeof *words);
        words[optind++] = moved;
    }
    if (is_end) return -1;
    if (!fault) return letter;
    optopt = letter;
    if (opterr && *options != ':') fprintf(stderr, "%s: %s -- '%c'\n", words[0], fault, letter);
    return known && *options == ':' ? ':' : '?';
}
