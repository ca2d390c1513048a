// stdio's formats, string.h, stdlib.h, ctype.h, math.h and getopt.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int by_tens(const void *one, const void *other) { return *(int *)one / 10 - *(int *)other / 10; }

int main(void) {
    printf("%d %d %d %d %d\n", ENOBUFS, ENOTSUP, ECONNRESET, SEM_VALUE_MAX, HOST_NAME_MAX);
    printf("[%5d|%-5d|%05d|%+d|% d|%.3d|%x|%#X|%#o|%hhd|%hu|%zu|%lld|%" PRIu64 "]\n", 42, 42, -42, 1, 2, 3, -1, 255, 8, 300, -1, sizeof(int), LLONG_MIN, UINT64_MAX);
    printf("[%c|%3c|%s|%.2s|%-6s|%*d|%.*f|%%|%p]\n", 'a', 'b', "text", "text", "ab", -4, 1, 1, 2.25, NULL);
    double numbers[] = {0, -0.0, 0.5, 1.5, 2.5, 1e-5, 123456.789, 1e6, 1e21, 1.0 / 3, 9.9999996, INFINITY};
    for (int i = 0; i < 12; i++) printf("%f %.0f %e %g %10.3G %#g %+08.2f\n", numbers[i], numbers[i], numbers[i], numbers[i], numbers[i], numbers[i], numbers[i]);

    char buffer[40], word[8], rest[8], letter;
    int length = snprintf(buffer, 5, "%s", "abcdefg"), a = 0, b = 0, used = 0;
    printf("%d %s\n", length, buffer);
    float f;
    double d;
    int count = sscanf(" 12 0x1f word,a-c 2.5 -1e2x", "%d %i %4s,%[a-c-] %f%lf%c%n", &a, &b, word, rest, &f, &d, &letter, &used);
    printf("%d %d %d %s %s %g %g %c %d\n", count, a, b, word, rest, f, d, letter, used);
    printf("%d %d %d\n", sscanf("", "%d", &a), sscanf("x", "%d", &a), sscanf("1 2", "%*d %d", &a));

    strcat(strcpy(buffer, "  one, two"), ",,three");
    printf("%zu %s %s %s %zu\n", strlen(buffer), strchr(buffer, 't'), strrchr(buffer, 't'), strstr(buffer, "wo"), strspn(buffer, " o"));
    for (char *part = strtok(buffer, " ,"); part; part = strtok(NULL, " ,")) printf("<%s>", part);
    strncpy(buffer, "abcdef", 10), memmove(buffer + 1, buffer, 4), strncat(buffer, "xyz", 2);
    printf("%s %d %d %d\n", buffer, strcmp(buffer, "b") < 0, strncmp(buffer, "aab!", 3), memcmp(buffer, "aa", 2));
    puts(strdup(strerror(ENOENT)));

    char *end;
    long parsed = strtol(" -0x1Ag", &end, 0);
    printf("%ld %s %d %g %lu\n", parsed, end, atoi("12ab"), atof("1.5e3"), strtoul("777", NULL, 8));
    parsed = strtol("99999999999999999999", NULL, 10);
    printf("%ld %d\n", parsed, errno == ERANGE);
    for (int c = -1; c < 128; c++) printf("%x", !!isalpha(c) + 2 * !!isspace(c) + 4 * !!ispunct(c) + 8 * (toupper(c) != c) + 16 * !!isxdigit(c));

    int items[] = {31, 12, 35, 7, 19, 30}, key = 5;
    qsort(items, 6, sizeof *items, by_tens);
    for (int i = 0; i < 6; i++) printf(" %d", items[i]);
    printf(" %d\n", *(int *)bsearch(&key, items, 6, sizeof key, by_tens));
    d = 2;
    printf("%.6f %.6f %.6f %.6f %g %g %g %g %d\n", sqrt(d), pow(d, 0.3), sin(d) + atan2(d, 3), log(d) * exp(M_PI), floor(-d / 3), round(d + 0.5), fmod(7, d), fabsf(-d), abs(-3));

    char *words[] = {"tool", "-ab", "file", "-n", "3", "-z", "-n4", "--", "-a", NULL};
    opterr = 0;
    for (int option; (option = getopt(9, words, "abn:")) != -1;) printf("%c%s ", option, option == 'n' ? optarg : "");
    printf("%s %s\n", words[optind], words[optind + 1]);
}
