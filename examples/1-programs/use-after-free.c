#include <assert.h>
#include <stdlib.h>

struct node { struct node *next; };
int live;

void release(struct node *node) {
    free(node);
    live--;
}

void release_all(struct node *list) {
    while (list) {
        release(list);
        list = list->next;
    }
}

struct node *prepend(struct node *list) {
    struct node *n = malloc(sizeof *n);
    n->next = list;
    live++;
    return n;
}

int main(void) {
    release_all(prepend(prepend(NULL)));
    assert(live == 0);  // no leak
}
