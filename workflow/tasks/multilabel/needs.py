"""Any number of labels for each text."""

INPUTS = ("ngrams", "words", "characters", "texts", "embeddings", "members")
SHARED = "tokens"
SUBMISSIONS = False
