int judge_earlier;

void *reader(void *unused) {
    while (!atomic_load(&ready))
        ;
    assert(data == 7 && judge_earlier == 1);
    return NULL;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, reader, 0);
    judge_earlier = 1;
    publish(7);
    pthread_join(thread, NULL);
}
