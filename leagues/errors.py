class Refused(Exception):
    """A write that was not made. The message is for the user, and says what to fix."""
