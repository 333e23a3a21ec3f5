"""The error that every command reports without a traceback."""


class CannotRun(Exception):
    """Something the user can put right. The message names the cause and says what to do; the exit status is 2."""
