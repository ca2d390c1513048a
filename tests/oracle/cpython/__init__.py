"""Runs a script in CPython under every schedule. It shares no code with Tessera."""
