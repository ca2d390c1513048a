void timer(void) {
    count(300);
    expected += 300;
}

void *other_cpu(void *unused) {
    sys_trap(timer);
    count(-3);
    return NULL;
}

int main(void) {
    pthread_t cpu;
    pthread_create(&cpu, 0, other_cpu, 0);
    sys_trap(timer);
    count(5);
    pthread_join(cpu, NULL);
}
