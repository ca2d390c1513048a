/* Two threads each add one, twice. The sleep makes the bad schedules common. */
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static volatile int total;

static void *add(void *unused) {
    for (int round = 0; round < 2; round++) {
        int seen = total;
        usleep(1000);
        total = seen + 1;
    }
    return unused;
}

int main(void) {
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, add, NULL);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    printf("%d\n", total);
    return 0;
}
