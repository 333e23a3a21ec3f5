"""Recordings of the real runtimes that the reference generators imitate."""
