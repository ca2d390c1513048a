//! Python source to bytecode, and a machine that pauses at host calls.
