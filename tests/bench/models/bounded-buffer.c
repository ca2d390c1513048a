// T producers and T consumers pass N items each through a buffer of two, on one condition variable.
#include <assert.h>
#include <pthread.h>

int buffer[2], count;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

void *produce(void *unused) {
    for (int item = 0; item < N; item++) {
        pthread_mutex_lock(&lock);
        while (count == 2) pthread_cond_wait(&changed, &lock);
        buffer[count++] = item;
        pthread_cond_broadcast(&changed);
        pthread_mutex_unlock(&lock);
    }
    return NULL;
}

void *consume(void *unused) {
    for (int i = 0; i < N; i++) {
        pthread_mutex_lock(&lock);
        while (count == 0) pthread_cond_wait(&changed, &lock);
        buffer[0] = buffer[1];
        buffer[1] = 0;
        count--;
        pthread_cond_broadcast(&changed);
        pthread_mutex_unlock(&lock);
    }
    return NULL;
}

int main(void) {
    pthread_t threads[2 * T];
    for (int i = 0; i < 2 * T; i++) pthread_create(&threads[i], NULL, i < T ? produce : consume, NULL);
    for (int i = 0; i < 2 * T; i++) pthread_join(threads[i], NULL);
    assert(count == 0);
}
