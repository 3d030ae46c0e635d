class VocabularyError(ValueError):
    """The texts and the settings leave a featuriser no feature."""
