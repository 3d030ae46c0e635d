"""The right one of two endings to a story."""

INPUTS = ("stories", "sentences", "members")
SHARED = "stories"
SUBMISSIONS = True
FOLDS = False
