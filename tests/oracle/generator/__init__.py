"""Writes a small threaded script for each seed."""
