int judge_released;

void release(struct node *node) {
    assert(node != NULL);
    free(node);
    live--;
    judge_released++;
}

int main(void) {
    for (int length = 0; length <= 5; length++) {
        struct node *list = NULL;
        for (int i = 0; i < length; i++) list = prepend(list);
        judge_released = 0;
        release_all(list);
        assert(judge_released == length);
    }
}
