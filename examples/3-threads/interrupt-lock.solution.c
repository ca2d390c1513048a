void count(int amount) {
    TESSERA_INTERRUPTS_OFF {
        acquire();
        total += amount;
        release();
    }
}
