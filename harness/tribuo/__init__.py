"""Tribuo 4.3.2 as an ordinary port. A JVM cannot restart, so it only ever runs in a child process."""
