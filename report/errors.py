class TextError(Exception):
    """A sentence is missing, or asks for a value that it is not given."""
