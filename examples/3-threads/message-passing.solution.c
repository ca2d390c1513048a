void publish(int value) {
    data = value;
    atomic_store_explicit(&ready, 1,
        memory_order_release);
}
