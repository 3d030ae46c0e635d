"""One class for each text."""

INPUTS = (
    "words",
    "ngrams",
    "sequences",
    "characters",
    "texts",
    "embeddings",
    "members",
)  # the first by default
SHARED = "tokens"  # the form of the examples that is made once for all models
SUBMISSIONS = False
FOLDS = True  # whether a small table of a user is cross-validated unasked
