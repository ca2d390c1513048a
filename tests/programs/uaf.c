#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct node { int value; struct node *next; };
struct node *head;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void push(int value) {
    struct node *n = malloc(sizeof *n);
    n->value = value;
    n->next = head;
    head = n;
}

void *reader(void *arg) {
    pthread_mutex_lock(&lock);
    struct node *first = head;
    pthread_mutex_unlock(&lock);
    printf("%d\n", first->value);
    return NULL;
}

void *remover(void *arg) {
    pthread_mutex_lock(&lock);
    struct node *old = head;
    head = old->next;
    pthread_mutex_unlock(&lock);
    free(old);
    return NULL;
}

int main(void) {
    pthread_t r, d;
    push(1);
    push(2);
    pthread_create(&r, NULL, reader, NULL);
    pthread_create(&d, NULL, remover, NULL);
    pthread_join(r, NULL);
    pthread_join(d, NULL);
}
