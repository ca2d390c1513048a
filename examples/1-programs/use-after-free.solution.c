void release_all(struct node *list) {
    while (list) {
        struct node *next = list->next;
        release(list);
        list = next;
    }
}
