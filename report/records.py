"""What the report may say about a study: results/{study}/summary.json, whose tables are also CSV files.

Scores, shares and differences are fractions, and intervals are 95%. A `score` is on the study's metric.
A table without rows is left out. Those marked "quoting" exist only if `quote` is true.

Intervals and tests come from the jackknife over units (Efron and Stein, 1981), to which the variance between
seeds is added, with Satterthwaite's (1946) degrees of freedom. A score's interval is Wilson's (1927) at the
effective sample size (Korn and Graubard, 1998), and each family of tests has Holm's (1979) correction.
"""

from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict

if TYPE_CHECKING:
    from ekthesi.workflow.data.about import About
    from ekthesi.workflow.training.record import Record

BASELINE = "(majority)"  # its row in the ranking; no model can have this name
LEVEL = 0.05
METRICS = ("accuracy", "precision", "recall", "f1")

Row = dict[str, Any]
Validation = Literal["folds", "dev"]  # "folds": out-of-fold answers for all rows outside test
_Class = TypedDict("_Class", {"class": str})


class Score(TypedDict):
    score: float
    score_low: float
    score_high: float


class Accuracy(TypedDict):
    n: int
    accuracy: float  # with several labels, the share of texts whose labels are all right
    ci_low: float
    ci_high: float


class Difference(TypedDict):
    """The first minus the second, on the same rows. The interval and `p` are for this difference alone."""

    difference: float
    ci_low: float
    ci_high: float
    p: float


# Scores and comparisons, for every task.


class MetricsRow(Score, Accuracy):
    """`metrics`: each model's saved fit on each split. Precision, recall and F1 are macro averages."""

    model: str
    split: str
    precision: float
    recall: float
    f1: float
    f1_low: float
    f1_high: float
    micro_f1: float  # with one label per text, the accuracy


class RankingRow(Score, Accuracy):
    """`ranking`: best `score` first, then BASELINE. Scores are means over seeds, and intervals cover retraining.

    BASELINE always gives `Summary.majority`, or with several labels every label. Its last seven fields are None.
    """

    model: str
    precision: float
    recall: float
    f1: float
    micro_f1: float
    saved_score: float  # of the one fit that is saved, which all other tables but the tests describe
    seeds: int
    seed_low: float  # the worst seed's score
    seed_high: float
    dev_accuracy: float
    dev_score: float
    validation_score: float | None
    validated_on: Validation | None
    trained_on: int | None
    seconds: float | None
    p_baseline: float | None  # against `Summary.guessing`, corrected for the number of models
    beats_guessing: bool | None
    tuned: bool | None  # whether a search chose its settings


class PairRow(Difference):
    """`tests`: every pair, the higher ranked first. `comparisons`: the configured pairs, as a family of their own."""

    first: str  # in both tables the one that ranks higher, so that `difference` is never negative
    second: str
    p_holm: float
    verdict: Literal["better", "same", "close", "undecided"]  # same answers; interval within ±1 point; wider
    only_first: int  # examples that only its saved fit gets right
    only_second: int
    first_tuned: bool
    second_tuned: bool
    one_fit: bool  # one of the two is random but was trained once, so the claim is about that fit


class Guessing(TypedDict):
    """The best score on the scored split without reading a text. For macro F1, a constant answer is not the best."""

    strategy: Literal["majority", "proportional", "every_label"]
    score: float


class UnseenRow(Score, Accuracy):
    """`without_overlap`: the `n` scored rows with no copy or near-copy in an earlier split, if there are others."""

    model: str
    all: float  # the score on all rows. Both are means over seeds, as in the ranking.
    left_out: int


class PublishedRow(TypedDict):
    """`published`: a quoted accuracy, and that of our nearest model as a mean over seeds."""

    system: str
    source: str
    read_in: str
    model: str | None
    quoted_dev: float | None
    dev: float | None
    quoted_test: float | None
    test: float | None


class FileRow(TypedDict):
    """`files`: the data, word vectors and checkpoints. A checkpoint's `sha256` is its revision."""

    name: str
    bytes: int | None
    sha256: str
    words: NotRequired[int]  # in a text file of word vectors; the whole of GloVe 6B has 400,000


# Learning.


class CurveRow(Score, Accuracy):
    """`curve_{model}`: for each size, a row for train and then one for the scored split."""

    size: int
    split: str
    precision: float
    recall: float
    f1: float


class CurveDifferenceRow(TypedDict):
    """`difference_{first}-{second}`: one curve minus another, in the configured order."""

    size: int
    second_size: int
    split: str
    accuracy: float
    precision: float
    recall: float
    f1: float


class DiagnosisRow(Difference):
    """`diagnosis`: what a model's own curve gained on dev, from `start` training rows to `end`.

    "rising": more rows help. "falling": they hurt. "overfits": the gain is surely under a point, with train far
    above dev, so regularise. "saturated": as flat, with train near dev, so it needs richer features.
    "unclear": dev is too small to tell; say nothing.
    """

    model: str
    start: int
    end: int
    train: float  # the final scores
    dev: float
    verdict: Literal["rising", "falling", "overfits", "saturated", "unclear"]


class TrialRow(TypedDict):
    """`search_{model}`: its trials in order, with a further column for each setting that varies.

    If λ is searched the table is `lambda_{model}`, and that column is `regularizator`.
    """

    grid: str | None  # for λ: "zero", "linear" or "log"
    settings: str  # as in "C=0.1; penalty=l2"
    score: float
    best: bool


class SearchRow(TypedDict):
    """`searches`: what each model's search found. Scores within `margin` of each other may differ by luck."""

    model: str
    table: str
    on: Validation
    rows: int
    settings: str  # of the best trial
    score: float
    gain: float  # over the first trial, which for λ is zero
    worst_settings: str
    worst_score: float
    margin: float
    helps: bool  # `gain` is above the margin
    hurts: bool  # the worst trial is below the first by more than the margin


# `history_{model}` is the `history` among the facts of a model that has traits.


# Advice. Only the fields that start with `test` depend on test labels.


class Alternative(Difference):
    """A much cheaper model: it needs no neural network where the best does, or a tenth of the space."""

    model: str  # `difference` is what it loses to the best by validation
    on: Validation


class Recommendation(TypedDict):
    """A cheaper model is taken if it can't be told from the best, and surely loses less than `margin`."""

    model: str | None
    reason: Literal["best", "cheaper", "only", "guessing"]  # "guessing": none is shown to beat it
    best: str  # by validation. Its numbers follow if `model` is None.
    cheaper: Alternative | None  # the one taken, or else the best of those not taken
    margin: float
    on: Validation
    rows: int
    validation: Score
    guessing: float  # on the same rows
    test: Score | None  # of the saved fit; None if test has no labels
    rows_per_second: float
    bytes: int


class Automation(TypedDict):
    """From which confidence the recommended model's answers reach `target` accuracy.

    Each of `tried` thresholds gets a Clopper-Pearson bound with Bonferroni's correction, and the lowest that passes
    is taken (Learn then Test: Angelopoulos et al., 2021). "too_few": some threshold reaches the target, but on too
    few rows to promise it. "out_of_reach": none does. "undefined": no model, no probabilities, or several labels.
    """

    status: Literal["found", "too_few", "out_of_reach", "undefined"]
    target: float
    tried: int
    rows: int  # of validation
    threshold: float | None  # an answer passes at this confidence or above; 0 if all do
    coverage: float | None
    accuracy: float | None
    lower_bound: float | None
    test_coverage: float | None
    test: Accuracy | None  # of the test rows that pass
    test_verdict: Literal["met", "near", "missed"] | None  # "near": below the target, but within the interval


class CoverageRow(TypedDict):
    """`coverage`: how many rows the model in focus labels from each threshold up, and how well. Highest first."""

    threshold: float
    rows: int  # of validation
    coverage: float
    accuracy: float
    lower_bound: float
    chosen: bool
    test_coverage: float | None
    test_accuracy: float | None


class Doubling(TypedDict):
    """What twice the training rows would probably add to the score, from the dev curve of `model`."""

    model: str  # the one in focus, or else the best by validation that has a curve
    rows: int  # as now
    low: float
    high: float


class WeakClassRow(_Class):
    """`weakest_classes`: each class among the validation rows, under the model in focus, lowest F1 first."""

    precision: float
    recall: float
    recall_low: float
    recall_high: float
    f1: float
    support: int
    train: int  # its rows in train


class ConfusedRow(TypedDict):
    """`confused_pairs`: on the same rows, most confused first. With several labels: one missed, the other added."""

    first: str
    second: str
    texts: int
    first_as_second: int
    second_as_first: int
    share: float  # of all confusions


class Suspects(TypedDict):
    """A label is suspect if the model gives another class at least the mean probability that it gives to that
    class's own rows (confident learning: Northcutt et al., 2021)."""

    model: str
    rows: int  # that could be checked
    unchecked: int  # labelled rows without an out-of-sample answer
    count: int


class SuspectRow(_Class):
    """`suspects_by_class`: most suspects first."""

    rows: int
    suspects: int  # rows whose label, this one, seems wrong
    share: float
    suggested: int  # rows that seem to deserve it: with several labels, where it seems missing


# The data.


class SplitRow(TypedDict):
    """`splits`."""

    split: str
    n: int
    units: int  # independent groups of rows
    words_p5: float
    words_median: float
    words_p95: float
    duplicates: int  # rows that repeat another of this split exactly
    near_duplicates: int  # further rows that nearly do
    seen_earlier: int  # rows with a copy or near-copy in an earlier split


class ClassRow(_Class):
    """`classes`: rows per split, in the order of the classes."""

    train: int
    dev: int
    test: int | None
    share: float  # of the training rows


class LengthRow(TypedDict):
    """`lengths`: a histogram of the training texts."""

    words_from: int
    words_to: int
    texts: int


class WordRow(_Class):
    """`top_words`: by information gain; not with several labels. `class` is where the word is commonest."""

    word: str
    gain_bits: float
    share_in_class: float
    share_elsewhere: float
    leans: bool  # 1.25 times as common there, and by Fisher's test corrected for all words and classes


# Classification, and several labels.

_Averaged = TypedDict("_Averaged", {"class": str | None})


class ReportRow(_Averaged):
    """`report_{model}`: for train and then the scored split, each class in order and then the averages."""

    split: str
    average: Literal["macro", "weighted", "micro"] | None  # "micro" only with several labels
    precision: float
    recall: float
    f1: float
    support: int


class ConfusionRow(TypedDict):
    """`confusion_{model}`: the cells that are not zero, largest first; not with several labels."""

    true_class: str
    prediction: str
    texts: int


class HeaviestRow(_Class):
    """`heaviest_words`: of each linear model."""

    model: str
    words: list[str]


class RocRow(TypedDict):
    """`roc`: of the second class, or with more than two the mean of the classes' curves; not with several labels."""

    model: str
    false_positive_rate: float
    true_positive_rate: float


class CalibrationRow(TypedDict):
    """`calibration`: bins of about equal size that keep equal confidences together; not with several labels."""

    model: str
    n: int
    confidence: float
    accuracy: float


class ProbabilityRow(TypedDict):
    """`probabilities`: not with several labels. A model without probabilities has only `auc` and `accuracy`."""

    model: str
    auc: float | None  # the mean of the classes' own areas, so 0.5 is chance
    confidence: float | None
    accuracy: float
    calibration_error: float | None
    verdict: Literal["over", "under", "fine", "unclear"] | None  # mean confidence surely 3 points off, or not


class BandRow(Accuracy):
    """`by_length`: the scored texts in bands of length; not with several labels."""

    model: str
    words_from: int
    words_to: int


class LengthEffectRow(Difference):
    """`length_effect`: one row, for the model in focus: accuracy on the shortest band minus that on the longest."""

    model: str
    short: float
    long: float
    verdict: Literal["short", "long", "flat"]  # where it is shown to do better


class MistakeRow(TypedDict):
    """`mistakes`, quoting: the most confident wrong answers of the model in focus; not with several labels."""

    model: str
    id: str
    label: str
    prediction: str
    confidence: float
    text: str


class MaskedRow(Difference):
    """`masked_ratings`: on IMDb, a saved fit's score minus its score with ratings such as "7/10" taken out."""

    model: str
    rated: int  # scored reviews that state a rating
    score: float
    masked: float


class TogetherRow(TypedDict):
    """`cooccurrence`: with several labels, the pairs that share training texts, commonest first."""

    first: str
    second: str
    texts: int
    jaccard: float  # of the texts with either label, the share with both
    lift: float  # how many times as often as by chance


class LabelCountRow(TypedDict):
    """`labels_per_text`: with several labels, how many training texts have 0, 1, 2, … labels."""

    labels: int
    texts: int
    share: float


# Stories.


class EndingRow(TypedDict):
    """`endings`: the right and the wrong endings of the training stories."""

    ending: Literal["right", "wrong"]
    words: float
    sentiment: float
    negative: float


class OptionRow(Accuracy):
    """`ngram_range`, `representation`, `ablation`, `classifiers` and `variants_{model}`: on dev, against the best."""

    option: str | int
    correct: int
    behind: float  # the best one's accuracy minus this one's
    behind_low: float | None
    behind_high: float | None
    p_holm: float | None
    best: bool
    features: NotRequired[int]
    ties: NotRequired[int]
    seconds: NotRequired[float]


class GridRow(TypedDict):
    """`grid_search`: cross-validation within train, of the best classifier."""

    settings: str
    accuracy: float
    deviation: float
    best: bool


class ClaimRow(Difference):
    """`claims`: earlier work's claims, tested on the scored split as one family. A claim may have two rows.

    "sentiment" claims that it does not help, and is confirmed if the gain is surely under a point.
    """

    claim: Literal["ngrams", "similarity", "sentiment", "uncased", "large"]
    first: str  # feature groups joined by +, or for the last two claims a model
    second: str
    first_accuracy: float
    second_accuracy: float
    p_holm: float
    verdict: Literal["confirmed", "contradicted", "undecided"]


class WorkedRow(TypedDict):
    """`worked_example`, quoting: the two endings of the first dev story."""

    ending: str
    right: bool
    ngrams: int
    ngram_score: float
    story_sentiment: float
    ending_sentiment: float
    sentiment: float
    similarity: float
    sentiment_score: float
    similarity_score: float
    bias: float
    score: float


class Story(TypedDict):
    """A dev story on which two models disagree, with what was measured of it."""

    id: str
    story: str
    right_ending: str
    wrong_ending: str
    right_model_p: float  # the probability that each gives to the right ending
    wrong_model_p: float
    such_stories: int  # that go this way
    story_sentiment: float
    right_sentiment: float
    wrong_sentiment: float
    right_overlap: int  # the ending's content words that occur in the story
    wrong_overlap: int
    sentiment_favours: Literal["right", "wrong"] | None  # the ending that is clearly nearer the story's
    overlap_favours: Literal["right", "wrong"] | None


class DisagreementRow(Story):
    """`disagreements_size` and `disagreements_kind`, quoting: between models."""

    right_model: str
    wrong_model: str
    ending_only: Literal["right", "wrong"] | None  # the answer of a model that sees no story, if there is one
    ending_only_p: float | None  # its probability of the right ending
    models_right: int  # of all the study's models


class FeatureDisagreementRow(Story):
    """`feature_disagreements`, quoting: between the two best sets of feature groups."""

    right_features: str
    wrong_features: str
    for_right: list[str]  # the features that decided; a group's name stands in brackets
    for_wrong: list[str]


class EncoderRow(TypedDict):
    """`encoders`: with `dev_` and, if it is scored, `test_` before each field of Accuracy."""

    model: str
    dev_correct: int
    best_epoch: int
    seconds: float
    revision: str


class RecipeRow(TypedDict):
    """`encoder_settings`."""

    model: str
    layers: int
    trained_layers: int
    input: Literal["packed", "pairs"]
    pooling: str
    max_length: int
    batch_size: int
    learning_rate: float
    epochs: int


class RegionRow(TypedDict):
    """`venn_berts` and `venn_best`: the dev stories that just these models get right. All first, none last."""

    right: list[str]
    stories: int


class SharedRow(TypedDict):
    """`shared_berts` and `shared_best`: of a model's right dev answers, those that another also gets."""

    model: str
    other: str
    correct: int
    both: int
    share: float


class Summary(TypedDict):
    """`experiments` may hold:

    - `data`: `vocabulary`, the settings of the bag of words and its `size`.
    - `features`: `model`, `folds`, `ranking`, `tuned` (Accuracy), `tuning` (Difference, tuned minus untuned), and
      when quoting `example`.
    - `search_{model}`: `model`.
    """

    name: str
    about: "About"
    metric: Literal["accuracy", "f1"]
    quote: bool
    scored: str  # the split on which models are ranked
    units: int  # its independent groups of rows
    majority: str  # the commonest class in train
    guessing: Guessing
    best_on_dev: str
    focus: str  # the model whose errors are shown: the recommended one, or else the best by validation
    recommendation: Recommendation
    automation: Automation
    doubling: Doubling | None
    suspects: Suspects | None  # None if no model gives probabilities, or none beats guessing
    comparisons: list[list[str]]
    runs: "dict[str, Record]"  # without paths, rare `heaviest_words` or, unless quoting, `facts.input`
    experiments: dict[str, dict[str, Any]]
    tables: dict[str, list[Row]]
