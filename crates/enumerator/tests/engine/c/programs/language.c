// The parts of C11 and GNU C that generated programs do not have.
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))
#define LARGER(a, b) ({ __typeof__(a) one = (a), other = (b); one > other ? one : other; })
#define LOG(format, ...) printf("%s: " format "\n", __func__, ##__VA_ARGS__)
#define OWNER(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))
#define KIND(value) _Generic((value), int: "int", double: "double", default: "other")

struct link { struct link *next; };
struct task { char state; struct link link; union { int id; float weight; }; };
struct __attribute__((packed)) header { char tag; int size; };
struct text { size_t size; char letters[]; };
typedef int (*operation)(int, int);

static int add(int a, int b) { return a + b; }
static int multiply(int a, int b) { return a * b; }
static operation table[] = {add, &multiply};
static const char *names[] = {[2] = "two", [0] = "zero"};

static int next(void) {
    static int calls = 10;
    return calls++;
}

static double mean(int count, ...) {
    va_list list, again;
    va_start(list, count);
    va_copy(again, list);
    double sum = va_arg(again, double);
    for (int i = 0; i < count; i++) sum += va_arg(list, double);
    va_end(list);
    return sum / count;
}

static int trace(int size, int matrix[size][size]) {
    int sum = 0;
    for (int i = 0; i < size; i++) sum += matrix[i][i];
    return sum;
}

static void leave(int *value) { LOG("%d", *value); }
__attribute__((constructor)) static void first(void) { LOG("before"); }
__attribute__((destructor)) static void last(void) { LOG("after"); }
static void at_exit(void) { LOG("between"); }

int main(void) {
    atexit(at_exit);
    struct task task = {.state = 'r', .id = 4};
    SHOW(OWNER(&task.link, struct task, link)->id);
    SHOW(sizeof(struct task) * 100 + sizeof(struct header) * 10 + alignof(double));
    SHOW(table[0](2, 3) + (*table[1])(2, 3) + (names[1] == NULL));
    SHOW(LARGER(next(), 3));
    printf("%d %d\n", next(), next());
    printf("%s %s %s %.2f\n", KIND(1), KIND(1.0), KIND(1L), mean(2, 1.5, 2.5f));

    int size = 3, matrix[size][size];
    for (int i = 0; i < size * size; i++) matrix[i / size][i % size] = i;
    SHOW(trace(size, matrix) + sizeof matrix + (&matrix[2] - matrix));

    struct text *text = malloc(sizeof *text + 4);
    memcpy(text->letters, "abc", 4);
    void *copy;
    memcpy(&copy, &text, sizeof copy);
    uintptr_t tagged = (uintptr_t)copy | 1;
    puts(((struct text *)(tagged & ~(uintptr_t)7))->letters);

    int rounds = 0;
again:
    for (int i = 0; i < 5; i++) {
        int kept __attribute__((cleanup(leave))) = i;
        if (i == 1 && rounds++ < 1) goto again;
        if (i == 2) break;
    }
    int *items = (int[]){5, 6, 7};
    switch (items[1]) {
        do {
        case 5: SHOW(5);
        case 6: SHOW(rounds);
        } while (rounds--);
    }
    bool truth = 0.5;
    SHOW(truth + (0 ?: 7) + 0b101 + '\x41' + sizeof "a\tb" + (int)-2.9);
}
