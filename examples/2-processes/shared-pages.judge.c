int main(void) {
    int *first = new_counter(), *second = new_counter();
    if (fork() == 0) {
        *first += 5;
        *second += 7;
        _exit(0);
    }
    wait(NULL);
    assert(*first == 5 && *second == 7);
}
