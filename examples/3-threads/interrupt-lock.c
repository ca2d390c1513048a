#include <pthread.h>
#include <stdatomic.h>
#include <tessera.h>

atomic_int locked, expected = 2;
int total;

void acquire(void) {
    while (atomic_exchange(&locked, 1))
        ;
}

void release(void) { locked = 0; }

void count(int amount) {
    acquire();
    total += amount;
    release();
}

void timer(void) {  // the handler
    count(10);
    expected += 10;
}

void *other_cpu(void *unused) {
    count(1);
    return NULL;
}

int main(void) {
    pthread_t cpu;
    pthread_create(&cpu, 0, other_cpu, 0);
    sys_trap(timer);
    count(1);
    pthread_join(cpu, NULL);
}

TESSERA_AT_END int nothing_lost(void) {
    return total == expected;
}
