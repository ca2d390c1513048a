//! Threads, processes, console and disk as a state machine.
