// tessera: memory=pso
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

int data;
atomic_int ready;

void publish(int value) {
    data = value;
    atomic_store_explicit(&ready, 1,
        memory_order_relaxed);
}

void *reader(void *unused) {
    while (!atomic_load(&ready))
        ;  // spins
    assert(data == 42);
    return NULL;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, reader, 0);
    publish(42);
    pthread_join(thread, NULL);
}
