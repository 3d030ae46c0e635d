class InputError(Exception):
    """A fault in the user's files or settings. It is shown as its message alone, which names the cure."""
