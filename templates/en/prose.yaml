# The report's sentences. {name:format} is a value from the run; docs/extending.md lists the formats.

average:
  macro: Macro average
  weighted: Weighted average
  micro: Micro average
quotation: “{text}”

ending:
  right: Right ending
  wrong: Wrong ending

story:
  right: "Right:"
  wrong: "Wrong:"

study:
  imdb:
    title: Sentiment of IMDb film reviews
    source: The data is the Large Movie Review Dataset.
  imdb_embedded:
    source: The data is the training half of the Large Movie Review Dataset.
  story_cloze:
    title: The Story Cloze Test
    source: The stories come from the Story Cloze Test.
  story_sample:
    source: The stories are a sample in the form of the Story Cloze Test.
  table:
    title: Models compared on {file}
    source: The data is the file <code>{file}</code>.

notice:
  imdb_embedded: >-
    <b>Embedded data.</b> The official files were not found, so the last reviews of each class stand in for the test
    half, and the scores cannot be compared with published ones. To fetch the files, run <code>snakemake
    download</code>.
  story_sample: >-
    <b>Sample data.</b> These stories are model-written and model-labelled, so the scores only demonstrate the workflow.
    The real files are free after a form at cs.rochester.edu/nlp/rocstories; put them in the data folder and run again.
  unofficial: >-
    <b>Not the official split.</b> The ids or the sizes differ from the official ones, so no published results are
    shown.
  cut: <b>A trial run.</b> Only a small part of the data was used, so the scores say little about the models.
  no_answers: >-
    <b>No test scores.</b> The test data has no answers, so the models are ranked on dev. Since dev also guided their
    settings, these scores are somewhat optimistic.

part:
  introduction: Introduction
  methods: Data and methods
  results: Results
  discussion: Discussion
  limitations: Limitations
  conclusions: Conclusions

limitations:
  drift: >-
    Every figure in this report holds for texts of the same source and period, labelled in the same way. On other texts,
    measure again.

abstract:
  title: Abstract

summary:
  classification:
    one: We test one model that sorts texts into {classes:int} classes.
    other: We compare {count:int} models that sort texts into {classes:int} classes.
  multilabel:
    one: We test one model that gives each text all the labels that fit it, out of {classes:int}.
    other: We compare {count:int} models that give each text all the labels that fit it, out of {classes:int}.
  choice:
    one: We test one model that chooses the right one of two endings to a short story.
    other: We compare {count:int} models that choose the right one of two endings to a short story.
  sizes: >-
    There are {train:int} training, {dev:int} development (dev) and {test:int} test examples, and Table {ranking:table}
    gives the results.
  skipped:
    one: One row without a text or a label was left out.
    other: "{count:int} rows without a text or a label were left out."
  caption: The models on the {split} data, highest {metric} first.
  shaded: The recommended one is shaded.
  every_label: Always every label
  refit: Also learned from the dev data.
  seeds: A model that was trained with several seeds has their mean.
  guessing: Guessing at random scores {score:pct}.
  pretrained: Times leave out pretraining.
  apart: Other software or machine.

reading:
  title: How to read this report
  splits: >-
    <b>Three sets of data.</b> A model learns its vocabulary and weights from the training data. The dev data settles
    its choices, such as when to stop, so dev scores are somewhat optimistic. In this run the test labels are only
    scored against and checked for suspects; nothing is chosen with them.
  validation: >-
    Validation means answers for examples that a model was not trained on: for dev, or with cross-validation for every
    example outside test. Settings, the recommendation and its threshold are all chosen on those, so validation scores
    are slightly optimistic too.
  metrics: >-
    <b>Scores.</b> Accuracy is the share of examples answered correctly. For one class, precision is the share of its
    predictions that are right, recall the share of its examples that are found, and F1 their harmonic mean. A macro
    average gives each class the same weight; a weighted one follows the class’s number of examples, its support. With
    balanced classes and balanced errors, these scores nearly coincide.
  micro: >-
    With several labels to a text, accuracy counts the texts whose labels are all right, and micro F1 pools the
    decisions on all labels, so common labels weigh more.
  certainty: >-
    <b>How sure.</b> Examples that are not independent, such as copies of a text or reviews of one film, form one unit.
    The variance of a score or a difference is the jackknife’s over units {jackknife}, plus that between seeds where a
    model was trained several times. The degrees of freedom are Satterthwaite’s {freedom}, lowered because a few seeds
    can understate their spread. A score’s 95% interval is Wilson’s at the effective sample size {wilson}. Two models
    are compared on the same examples, and one is called better only if p is below {level:number} after Holm’s
    correction {holm}, made over all pairs or, for the pairs named in the configuration, over those. A difference’s
    interval is not corrected, so it can exclude zero while the models “cannot be told apart”. That phrase means that
    the data does not settle the question, not that they are equal. Differences are in percentage points, taken before
    rounding.
  advice: >-
    <b>Advice.</b> The recommended model is the best in validation among those that beat guessing. A much cheaper one
    (it needs no neural network, or is a tenth of the size) takes its place if the interval of its loss includes zero
    and ends below {margin:points} points.
  threshold: >-
    Its threshold is the lowest whose Clopper–Pearson bound on accuracy reaches the target, with Bonferroni’s correction
    for all those tried {cite}.
  curves: >-
    <b>Learning curves.</b> Each point is a new model with the final one’s settings, which learns its vocabulary and
    weights from a subset of the training data. The subsets are nested and keep the balance of the classes, and the last
    point is the saved fit, that of the first seed. What is said of a curve rests on its gain on dev from about half the
    examples to all of them, without correction. The gain from twice as many is extrapolated from that by a rule of
    thumb, not measured.
  time: >-
    <b>Time</b> is processor time, summed over cores. Training time covers the features, any search and the final fit,
    but not the shared tokenising, the other folds and seeds, or the learning curve. Speed is from text to answer, once
    the model is loaded.

column:
  model: Model
  accuracy: Accuracy
  interval: 95% interval
  macro_f1: Macro F1
  train: Training
  dev: Dev
  test: Test
  split: Set
  examples: Examples
  median_words: Median words
  word_range: Middle 90%
  duplicates: Duplicates
  seen_earlier: In an earlier set
  class: Class
  train_share: Share of training
  word: Word
  words: Heaviest words, in order
  gain: Gain (bits)
  leans_to: Leans to
  share_in_class: In that class
  share_elsewhere: Elsewhere
  ending: Ending
  mean_words: Mean words
  mean_sentiment: Mean sentiment
  negative: Negative
  all_examples: All examples
  unseen_examples: Unseen only
  system: System
  precision: Precision
  recall: Recall
  f1: F1
  support: Support
  grid: Grid
  lambda: λ
  auc: Area under ROC
  confidence: Mean confidence
  calibration_error: Calibration error
  correct: Correct
  p_best: p against best
  ngram_range: Words in an n-gram
  features: Features
  representation: Representation
  feature_groups: Feature groups
  classifier: Classifier
  ties: Ties
  settings: Settings
  cv_accuracy: Mean accuracy
  deviation: Standard deviation
  layers: Layers used
  input: Input
  pooling: Score from
  max_length: Tokens
  batch: Batch
  rate: Rate
  epochs: Epochs
  kept_epoch: Epoch kept
  other: Other model
  file: File
  size: Size
  checksum: SHA-256, or revision
  job: Job
  wall_time: Elapsed
  memory: Peak MB
  time: Training time
  trained_layers: Layers trained
  label: True class
  prediction: Predicted
  right_ending: Right ending
  wrong_ending: Wrong ending
  story: Story
  text: Text
  id: Id
  probability: Probability
  right: Answered rightly by
  wrong: Answered wrongly by
  micro_f1: Micro F1
  units: Units
  near_duplicates: Near-duplicates
  validation: Validation
  seeds: Range of seeds
  behind: Behind the first
  p: p
  first: First
  second: Second
  difference: Difference
  verdict: Verdict
  claim: Claim
  threshold: Threshold
  coverage: Texts labelled
  lower_bound: Lower bound
  checked: Checked
  suspects: Suspects
  share: Share
  suggested: Suggested
  first_class: A
  second_class: B
  first_as_second: A taken for B
  second_as_first: B taken for A
  error_share: Of all confusions
  as_written: As written
  masked: Ratings masked
  loss: Difference
  tag: Label
  second_tag: With
  texts: Texts
  overlap: Overlap
  lift: Times chance
  trials: Trials
  chosen: Chosen
  search_gain: Gain
  margin: Margin

data:
  title: The data
  about:
    imdb: >-
      Each example is a film review from IMDb, labelled negative or positive by the rating that its author gave {cite}.
    stories: Each example is a story of four sentences with two candidate endings, of which one is right {cite}.
  films:
    films: >-
      Reviews of one film share names and often a label, so the dev set was drawn from the training half by film, and
      all intervals and tests count a film as one unit.
    unknown: >-
      This copy does not say which film a review is about. The last reviews of each class were set aside, so one film
      can still have reviews on both sides.
  official_stories: As is usual for this task, the training file is the official validation set of Spring 2016.
  winter_stories: As is usual for this task, the training file is the official validation set of Winter 2018.
  contiguous_split:
    choice:
      dev: The last stories of the training file form the dev set.
      test: The last stories of the training file form the test set.
      test_dev: The file’s last stories form the test set, and those before them the dev set.
  split_column: The column “{column}” says which set each row belongs to.
  group_column: Rows with the same value in “{column}” stay together.
  skipped: "Rows left out: {no_text:int} without a text, and {no_label:int} without a label."
  classes_caption:
    classification: Examples of each class.
  lengths_caption: Lengths of the training texts, without the longest 1%.
  columns: The texts are in the column “{text}” of <code>{file}</code>, and the labels in “{label}”.
  text_columns:
    one: The texts are in the column {columns:list} of <code>{file}</code>.
    other: Each text joins the columns {columns:list} of <code>{file}</code>.
  label_columns:
    one: The labels are in {first}.
    other: The labels are the {count:int} columns from {first} to {last}.
  random_split:
    dev: The dev set was drawn at random from each class of the training rows, keeping duplicate texts on one side.
    test: The test set was drawn at random from each class of the training rows, keeping duplicate texts on one side.
    test_dev: The test and dev sets were drawn at random from each class, keeping duplicate texts on one side.
  sizes: Table {splits:table} describes the sets.
  copies: "Rows that repeat an earlier text: {exact:int} exactly, and {near:int} nearly."
  near_kept: No test text has a copy, exact or near, in another set.
  conflicting: Among the copies, {count:int} rows have labels that disagree.
  splits_caption: >-
    Sizes, lengths in words, and repeats. A unit is an example with all that depend on it. Duplicates repeat a text of
    the same set; the last column counts texts with a copy in a set above.
  balance:
    equal: Each of the {count:int} classes has {most:int} training examples (Table {classes:table}).
    nearly: Each of the {count:int} classes has about {most:int} training examples (Table {classes:table}).
    unequal: >-
      The {count:int} classes have from {fewest:int} training examples, for “{smallest:class}”, to {most:int}, for
      “{largest:class}” (Table {classes:table}).
  as_classes: A text may have several labels, and each counts as a class of its own.
  metric:
    accuracy: Models are tuned, ranked and tested by accuracy, the share of right answers.
    f1: >-
      Models are tuned, ranked and tested by macro F1, which weighs all classes alike, so that none can score well by
      ignoring the small ones.
  lengths: The median training text has {words_median:int} words (Figure {lengths:figure}).
  private: >-
    So that this report can be handed on, it quotes no row, id or rare word; the setting <code>report.quote: true</code>
    allows them.
  extremes_caption: The three largest and the three smallest classes.
  sizes_caption: On the right, the sizes of all classes.
  endings: >-
    The first ending is the right one in {first:pct} of the training stories. Table {endings:table} compares the right
    endings with the wrong ones.
  endings_caption: >-
    The endings of the training stories. Sentiment is VADER’s compound score, from −1 to 1. Any difference between the
    two rows is a clue that needs no story.

features:
  tokens: >-
    Markup is removed, Unicode is normalised, and each text is cut into words and punctuation marks, once for all the
    models that read words. Case and Greek accents are ignored; a word is shown here in its commonest spelling.
  skipping: The words that occur in the most training texts are skipped, {skip_frequent:int} in all.
  not_skipping: No frequent word is skipped.
  rare:
    one: The rarest word is skipped.
    other: The {count:int} rarest words are skipped.
  selection: >-
    Up to {candidates:int} words are candidates, in order of frequency, and the vocabulary is the {size:int} of them
    with the most information gain: how far knowing whether a word X is present reduces the entropy H of the class C.
  bag: Unless its description says otherwise, a model sees only which words of a vocabulary a text contains.
  caption: >-
    The words with the most information gain that clearly lean to one class, and the share of training texts that
    contain them.

models:
  title: The models
  intro:
    dev: Every model learns from the training data, and is validated on dev.
    folds: >-
      Models are validated by {count:int}-fold cross-validation: the rows outside test are cut into parts, with related
      rows in the same part, and each part is answered by a model trained without it.
  exception:
    dev: For {models:the}, cross-validation over all rows outside test takes its place.
    folds: For {models:the}, dev takes its place.
  settings: Section {appendix-config:section} lists every setting.
  refit:
    one: "{models:The} is then trained again on training and dev together, {rows:int} examples."
    other: "{models:The} are then trained again on training and dev together, {rows:int} examples."

method:
  NaiveBayesClassifier: >-
    Our Bernoulli Naive Bayes {cite} assumes that, within a class, each word is present or absent independently of the
    others. If N<sub>cj</sub> of the N<sub>c</sub> training texts of class c contain word j, the word’s probability θ is
    estimated with smoothing α, where α = 1 is Laplace’s. The class with the highest joint probability wins, computed
    with logarithms so that the product does not underflow.
  BernoulliNB: This is scikit-learn’s implementation {cite} of Bernoulli Naive Bayes, an independent check on ours.
  CustomLogisticRegression: >-
    Our logistic regression starts from zero weights and learns by stochastic gradient ascent, one example at a time, in
    a new order each epoch. η is the learning rate, and λ shrinks the weights w, but not the bias b, at each step.
    Training stops when the dev score has not improved for {count:int} epochs, and the best weights are kept. The sign
    of w·x + b gives the class; with more than two classes, each is fitted against the rest.
  LogisticRegression: >-
    This is scikit-learn’s logistic regression {cite}, whose solver minimises the penalised loss over all the training
    texts at once. A smaller C makes the penalty on the weights count for more.
  SGDClassifier: >-
    This is scikit-learn’s linear model {cite} trained by stochastic gradient descent, with a penalty of strength alpha
    and a learning rate that by default falls with each step.
  BiGRU_RNN: >-
    The bidirectional recurrent network reads a text’s words in order. Each word becomes a learned vector, its
    embedding, and layers of gated recurrent units (GRU) {cite} pass over these from both ends. The gates z and r decide
    how much of the state h is kept and used at each word x. The network trains with Adam at a rate that falls linearly
    to zero, with dropout against overfitting.
  NBSVM: >-
    NB-SVM {cite} scales each n-gram by its Naive Bayes log-count ratio r, where p and q are the smoothed counts inside
    and outside the class, and fits a linear model to the result. We use the logistic loss, so that the model gives
    probabilities.
  char_ngrams: >-
    A linear support vector machine {cite} separates each class from the rest. Besides words it reads the runs of
    characters inside them, so two forms of a word, or a word and its misspelling, share most of their features. Its
    margins become probabilities on a scale fitted in validation.
  frozen_encoder: >-
    An encoder that was pretrained on other text turns each text into a vector, and logistic regression learns the
    classes from the vectors. The encoder itself does not train. A text’s vector is the mean of its tokens’ states
    {cite}.
  tuned_encoder: >-
    An encoder that was pretrained on other text is trained further on these labels, together with a linear layer on its
    output. Dev is checked after each epoch, and the best weights are kept.
  checkpoint: >-
    The checkpoint is <code>{name}</code>, at revision <code>{revision}</code>; its architecture {cite} has {count:int}
    layers.
  pooled:
    one: The vector comes from layer {layers:list}, and has {units:int} values.
    other: >-
      The vectors of layers {layers:list} are standardised and joined, the later ones weighing more: {units:int} values
      in all.
  long:
    none: No text exceeds the limit of {max_length:int} tokens.
    start: A text of over {max_length:int} tokens keeps its start; this affects {cut:int} of {texts:int} texts.
    end: A text of over {max_length:int} tokens keeps its end; this affects {cut:int} of {texts:int} texts.
    both: >-
      A text of over {max_length:int} tokens keeps its start and its end, and loses its middle; this affects {cut:int}
      of {texts:int} texts.
  neighbours: >-
    The training texts nearest in meaning also vote, with weight {weight:number}. Each is its own neighbour, which
    flatters the model’s training score.
  odds: With several labels, the odds of each are pooled in this way, and no member is used alone.
  small_classes: To serve macro F1, it may answer with a small class that is not quite the likeliest.
  raw_text: It is given the texts as they are.
  all_layers: All its layers train.
  top_layers:
    one: Only its top layer trains.
    other: Only its top {count:int} layers train.
  Ensemble: >-
    The ensemble multiplies its members’ probabilities and the class’s share P(c), each raised to a weight. The weights
    minimise the log loss of the members’ validation answers, unless one member is clearly better alone. The ensemble’s
    own validation score uses weights chosen without the rows that they answer. Its costs include those of its members.
  StoryLinear: >-
    Each story gives two rows, one with each ending, labelled right or wrong. A logistic regression scores the rows, and
    the higher score wins. Three groups of features are on offer: counts of the row’s word n-grams, where words that are
    unseen or seen once in training become UNK; the story’s VADER sentiment {cite} minus the ending’s; and the cosine
    similarity between the mean word vectors of the story and the ending.
  StoryRanker: >-
    This model learns directly that the right ending should outscore the wrong one, by kernel ridge regression on the
    pair. It sees the ending’s words, characters and length; how its sentiment and negation follow those of each
    sentence; how closely its words and word vectors match the story’s; and whether it brings in new people. Products of
    these let it learn, for example, which wording suits a sad story. Its penalty is chosen by leave-one-out error. The
    kernels’ weights are fixed; they were set on the official Story Cloze training and dev stories, so its dev score
    there is slightly optimistic.
  ending_only: >-
    This model never sees the story. It ranks the two endings by their words, characters, length, sentiment and word
    vectors, by kernel ridge regression on the pair. Whatever it scores above chance comes from how the endings were
    written.
  other: This model is the estimator <code>{estimator}</code>.
  input:
    words: It sees the presence or absence of {size:int} words.
    sequences: Its vocabulary has {size:int} entries; all other words are dropped from the text.
    ngrams: It sees {size:int} different n-grams of up to {longest:int} tokens, punctuation included.
    characters: >-
      It sees {size:int} features, weighted by TF-IDF: runs of up to {longest:int} words and of up to {characters:int}
      characters.
  last: Only the last {count:int} tokens of each text count.
  first_known: Of the words in its vocabulary, it reads a text’s first {count:int}.
  tfidf: They are weighted by TF-IDF.
  interpolated: >-
    The fitted weights are drawn towards their mean size, and keep a share β = {beta:number} of their own values.
  pooling:
    last: The last state in each direction stands for the whole text.
    max: Each unit’s highest value over the words stands for the whole text.
  epochs_run:
    one: It trained for one epoch.
    other: It trained for {count:int} epochs, and kept the weights of epoch {kept:int}.
  weights: >-
    The weights are {weights:list}. A weight also rescales its member’s confidence, so the weights do not rank the
    members.
  groups: The combination that answered most dev stories, and is used, is {groups:option}.
  vectors:
    learned: GloVe was not found, so the word vectors were learned from the training stories by truncated SVD.
    glove: The word vectors are GloVe’s {cite}, of 100 dimensions.
  no_probabilities: It gives no probabilities, so it is left out of the calibration plot.
  pretrained_embedding: The embeddings start from GloVe’s pretrained vectors {cite}.
  twin: >-
    Its classification report, confusion matrix and learning curve are exactly those of {model:the}, so they are not
    repeated.
  as_before: This model works as {model:the} does, with other settings.
  weight: "{weight:f2} for {model:the}"
  layers: Figure {name:figure} shows its layers.
  lambda: A search chose λ = {value:scientific} (Figure {name:figure}).
  search:
    one: Validation tried only <code>{settings}</code>.
    other: Of {count:int} settings tried, validation chose <code>{settings}</code>.

model:
  confusion_caption: The confusion matrix on the {split} data. Rows are the true classes, and columns the predictions.
  architecture_caption: The layers of {model:the}, with the size of each output. It has {count:int} weights in all.

comparison:
  title: The models compared
  gaps: Table {gaps:table} tests every model against the one that leads on the {split} data.
  gaps_caption: >-
    Each model’s {metric}, and how many points it is behind the first on the {split} data. A gap in bold is
    statistically significant; p is corrected for all pairs, and the interval is not.
  on_dev_only: † Validated on dev alone.
  cost: Training takes up to {seconds:time}, for {model:the}, and Figure {cost:figure} adds what each model costs to use.
  cost_caption: >-
    What the models cost to train and to use, in the order of the ranking. Time is processor time, and the bars are on a
    logarithmic scale.
  tests_caption: >-
    Each row’s lead in {metric} over each column’s model on the {split} data, in points, with its 95% interval. Shaded
    differences are statistically significant after correction.
  overlap_caption:
    one: The {metric} with and without the one {split} example that has a copy in an earlier set; {kept:int} remain.
    other: >-
      The {metric} with and without the {count:int} {split} examples that have a copy in an earlier set; {kept:int}
      remain.

question:
  title: Three kinds of model on the same words
  intro: >-
    The study’s own question is what the kind of model is worth when the vocabulary is fixed at {words:int} words. Naive
    Bayes weighs each word on its own, logistic regression weighs them together, and the biGRU also reads their order.
  curves: Figure {question:figure} follows the three as the training data grows.
  caption: The three models’ {metric} on their own training examples, and on the {split} data.

beside:
  title: Beside published results
  intro: >-
    The figures on the left are quoted, not measured here, and each says where it was read. Their authors’ features,
    tuning and training data may differ from ours, and we do not have their predictions, so no test compares them with
    our models.
  caption: Published accuracy on the same data, beside our nearest model.
  quoted: Quoted
  measured: Measured in this run
  frozen: "Partly frozen: only the top layers were fine-tuned."
  packed: "Packed: both endings share one sequence."
  where: Table {published:table} sets our results beside published ones.

read_in:
  paper: read in the paper
  abstract: read in the abstract
  readme: read in its README
  notebook: read in their notebook
  second_hand: read in a work that quotes it

published:
  bernoulli_nb: Bernoulli Naive Bayes, 1,000 words
  gradient_ascent: Logistic regression by gradient ascent, 1,000 words
  bigru: biGRU, 1,000 words
  word_vectors: Word vectors and bag of words
  nbsvm_bigrams: NB-SVM, bigrams
  nbsvm_trigrams: NB-SVM, trigrams
  ulmfit: ULMFiT (pretrained)
  xlnet: XLNet (pretrained)
  dssm: DSSM
  ngrams_similarity: N-grams and similarity, logistic regression
  ending_only: Ending only
  style: Style features and a language model
  hidden_coherence: Hidden coherence model (features)
  bert_base_cased: BERT base cased
  bert_base_uncased: BERT base uncased
  bert_large_cased: BERT large cased
  bert_large_uncased: BERT large uncased
  gpt: GPT
  bert_transfer: BERT with transfer training

curves:
  title: Would more data help?
  intro: Figure {curves:figure} follows each model that has a learning curve through more and more of the training data.
  caption: >-
    Learning curves, best model first; each row has one scale. The solid line is the {metric} on the {split} data, with
    its interval, and the dashed line that on the examples trained on.

trust:
  title: How far to trust an answer
  intro: >-
    {model:The} gives each answer a probability, its confidence. Answers above a threshold can be accepted, and the rest
    left to a person: the higher the threshold, the fewer texts are labelled, and as a rule the more of them rightly
    (Figure {coverage:figure}).
  table: Table {coverage:table} shows what various thresholds would give.
  figure_caption: >-
    Accuracy against the share of texts that {model:the} labels, surest first. The band reaches down to what validation
    can promise.
  table_caption: >-
    The share of texts at or above each threshold, and the accuracy on those. The bounds hold together with 95%
    confidence.

errors:
  title: Where it goes wrong
  intro:
    recommended: This section is about {model:the}, which we recommend.
    leading: No model is recommended, so this section is about {model:the}, which leads in validation.
  classes: >-
    Table {weakest_classes:table} scores each class in validation, so that acting on it leaves the test data unspent.
  classes_caption: The classes under {model:the} in validation, weakest first. The interval is that of recall.
  extremes: Only the weakest and the strongest are shown.
  pairs_caption:
    classification: The pairs of classes most often confused in validation.
    multilabel: "The pairs of labels most often confused in validation: one is missed, and the other given wrongly."
  matrix: Of the {n:int} {split} examples it gets {wrong:int} wrong (Table {name:table}).
  words_caption: The words, or n-grams, that weigh most for each class.
  length_caption: >-
    Accuracy on the {split} data by length of text, with its interval, in bands with about equally many texts.
  mistakes: >-
    Table {mistakes:table} quotes the mistakes of which it was surest. Such a mistake may be the label’s rather than the
    model’s.
  mistakes_caption: The most confident mistakes of {model:the}. Long texts are cut short.
  verdict: Labelled “{label:class}”; predicted “{prediction:class}” with probability {confidence:pct}. Id {id}.

ratings:
  title: Do the models read the rating?
  intro:
    one: >-
      One {split} review seems to state a rating in the text, as in “7/10”, and the label was made from that rating.
      Table {masked_ratings:table} gives the scores with it taken out.
    other: >-
      Of the {split} reviews, {count:int} seem to state a rating in the text, as in “7/10”, and the labels were made
      from the ratings. Table {masked_ratings:table} gives the scores with the ratings taken out, for the leading models
      without a neural network.
  caption: The {metric} on the {split} data, with and without stated ratings. The models were not trained again.

suspects:
  title: Which labels to check
  method:
    classification: >-
      A label is suspect if {model:the}, trained without that row, prefers another class with at least the confidence
      that it usually has in that class {cite}.
    multilabel: >-
      A row is suspect if {model:the}, trained without it, confidently rejects one of its labels or adds one that it
      lacks {cite}.
  count: That applies to {count:int} of the {rows:int} rows checked ({share:pct}).
  unchecked:
    one: One other row was trained on, and could not be checked.
    other: Another {count:int} rows served only for training, and could not be checked.
  where: Table {suspects_by_class:table} counts them by label.
  caution: >-
    These are suspects, not errors: the model may be the one that is wrong. Nothing was relabelled or dropped, and all
    scores use the labels as given.
  files: >-
    The workbook <code>{study}/review.xlsx</code>, among the results, lists them with their texts and row numbers, most
    doubted first.
  caption:
    classification: >-
      The classes with the most suspects. The last column counts rows of other classes for which the model suggests this
      one.
    multilabel: >-
      The labels that most often seem wrong. The last column counts rows from which the label seems to be missing.

labels:
  title: Label by label
  deciding: >-
    Each label is decided on its own: it is given when its probability reaches a threshold that validation chose for
    that label {cite}. If every validation text has a label, a text left without gets the one nearest its threshold.
  scores: >-
    On the {split} data its macro F1 is {f1:pct} and its micro F1 {micro_f1:pct}, and {accuracy:pct} of the texts get
    exactly the right labels.
  table: >-
    F1 runs from {lowest:pct}, for “{worst:class}”, to {highest:pct}, for “{best:class}” (Table {labels:table}); the
    score of a rare label is uncertain.
  caption: Each label under {model:the} on the {split} data, weakest first.

together:
  title: Labels that occur together
  counts: Of the training texts, {several:pct} have more than one label; the most is {most:int}.
  unlabelled: Another {share:pct} have none.
  pair: The commonest pair is “{first:class}” and “{second:class}”, in {texts:int} of them (Table {cooccurrence:table}).
  caption: >-
    The commonest pairs in the training data. Overlap is the share of texts with either label that have both; the last
    column compares the pair’s frequency with that of independent labels.

experiments:
  title: Experiments with features and classifiers
  ngram_range:
    title: How long an n-gram?
    intro: The model sees n-gram counts alone, from single words up to a growing length.
    caption: N-gram ranges on dev. The best is shaded.
    kept: The model itself keeps its configured range, {range:range}, as do the experiments below.
  representation:
    title: N-grams or word vectors?
    intro: A row is represented either by its n-gram counts, or by the mean word vectors of its story and its ending.
    caption: The two representations on dev.
  ablation:
    title: Which groups of features matter?
    intro: The model is fitted with every combination of the three groups.
    caption: The seven combinations on dev.
  classifiers:
    title: Which classifier?
    intro: >-
      Every classifier gets all three groups, shifted so that no value is negative. When two endings get the same score,
      the first is chosen.
    caption: Classifiers on dev.
  grid:
    title: Does tuning help?
    intro: >-
      A grid search tunes the leading classifier, {classifier:option}, by {folds:int}-fold cross-validation on the
      training stories. A story’s two rows stay in one fold, and the score is the share of stories answered correctly.
    caption: The grid search, with the standard deviation over the folds in points.
  intro: >-
    These experiments vary {model:the}, and use no test story. With {count:int} dev stories an interval is about
    ±{margin:points} points, so each option is tested against the best, with Holm’s correction for all pairs in its
    table.
  where: Figure {experiments:figure} shows them all, and Section {options:section} has the numbers.
  figure_caption: >-
    Every option on dev, with its interval. The best of each experiment is coloured, and the dotted line is chance.
  tables: Tables {ngram_range:table} to {grid_search:table} hold the results of Section {experiments:section}.
  tables_title: The experiments in numbers

examples:
  worked: "Table {worked_example:table} follows the first dev story through the model with all three groups of features:"
  worked_caption: The value of each feature for the two endings. The higher score wins.
  row:
    ngrams: Known n-grams in the row
    ngram_score: Score from the n-grams
    sentiment_score: Score from sentiment
    similarity_score: Score from similarity
    bias: Bias
    story_sentiment: Sentiment of the story
    ending_sentiment: Sentiment of the ending
    sentiment: Sentiment feature (story minus ending)
    similarity: Cosine similarity
    score: Total score (log odds of being right)
  disagreements_caption: >-
    Dev stories on which the best combination, {first:option}, and the second best, {second:option}, disagree.
  decided:
    right: With {groups:option} the right ending wins, mostly through the weights of {reasons:list}.
    wrong: With {groups:option} the wrong one wins, mostly through the weights of {reasons:list}.
    tie: With {groups:option} the endings tie, and the first is chosen.
  where: Table {feature_disagreements:table} shows the features at work, on stories where two combinations part ways.

encoders:
  title: Fine-tuned encoders
  method: >-
    A pretrained encoder reads the story followed by an ending, with separators between them, and a linear layer turns
    its output into a score s for that ending. If the sequence is too long, the start of the story is cut, never the
    ending. Training raises the probability of the right ending:
  selection: >-
    The learning rate of Adam rises at first and then falls to zero. Dev is checked after each epoch, and the weights
    with the best dev accuracy are kept, with ties settled by dev loss.
  frozen: Where only the top layers train, the layers below them run once for each story, and their output is reused.
  checkpoint:
    bert-base-cased: A “cased” encoder tells capitals from small letters, and an “uncased” one does not.
    roberta-large-mnli: >-
      {model:The} had already been fine-tuned to judge whether one sentence follows from another, on the MNLI corpus, so
      its score reflects that extra training as well as its pretraining.
  input:
    packed: packed
    pairs: two sequences
  settings_caption: How each encoder was trained. A batch is counted in stories.
  results_caption: >-
    Accuracy of the encoders. “Correct” is out of {count:int} dev stories. Of several seeds the first is shown, not the
    mean.
  layout: >-
    Each token enters with its position and, in BERT, with a segment that tells the story from the ending. The shorter
    sequences of a batch are filled out with padding, and an attention mask hides the padding from every real token, so
    it changes no score.
  blind: It reads only the two endings, so whatever it scores above chance needs no story.
  int8: The others run in 8-bit integers, which is faster and can change its score a little.
  packed: >-
    A packed input holds the story once, followed by both endings. The endings start at the same position and the mask
    hides each from the other, so their order cannot matter.
  input_shown: Figure {input:figure} shows an input.
  input_caption: >-
    The first dev story as {model:the} reads it, with each token’s position and without padding. The story, in grey, is
    the first segment; the endings, in blue and yellow, are the second.
  textbook: >-
    “Textbook” is the usual recipe, without our short cuts: every layer trains, each ending has a sequence of its own,
    and the score comes from the first token.
  fewer_layers: It uses only the first {layers:int} of them.
  pooling:
    ending: ending’s mean
    first: first token
  where: Table {encoders:table} gives the encoders’ scores, and Table {encoder_settings:table} how each was trained.
  searched: "{model:The} was also trained with other settings (Table {name:table})."
  search_intro: Table {name:table} lists the other settings that were tried for {model:the}.
  search_caption: Settings of {model:the} on dev. The model keeps those of the first row.

claims:
  title: Earlier claims, tested
  intro: >-
    An earlier study of this task {cite} drew five conclusions. Table {claims:table} tests them together on the {split}
    data, a stricter test than the experiments on dev.
  unofficial: These are not the whole official data, so the verdicts hold for this run alone.
  untested: The other claims need models that this run does not have.
  frozen: These BERTs are partly frozen, and might compare differently if trained whole.
  caption: >-
    Accuracy of each side on the {split} data, and their difference in points; p, but not the interval, is corrected for
    all rows. “Sentiment does not help” is confirmed only if its gain is surely under a point.
  against: "{first} against {second}"
  name:
    ngrams: N-grams beat word vectors
    similarity: Similarity helps
    sentiment: Sentiment does not help
    uncased: Uncased BERT beats cased
    large: Large BERT beats base
  verdict:
    confirmed: confirmed
    contradicted: contradicted
    undecided: undecided

agreement:
  title: Where the models agree
  venn_caption: >-
    Dev stories answered correctly. Each number counts the stories that exactly the enclosing models get right.
  shared_caption: Of the dev stories that each row’s model answers correctly, the share that the other model also gets.
  disagreements_size: Dev stories on which a large and a base encoder disagree most, each way.
  disagreements_kind: Dev stories on which an encoder and a feature-based model disagree most, each way.
  berts: >-
    Of the {count:int} dev stories, {all:int} are answered correctly by each of {models:the}, and {none:int} by none of
    them.
  best: >-
    On dev, the best feature-based model and the best encoder are {models:the}. Of the {count:int} stories, both get
    {all:int} right, and both get {none:int} wrong.
  where: Figure {name:figure} shows the rest, and Table {shares:table} how far each pair overlaps.
  shared: Table {name:table} reads Figure {drawing:figure} pair by pair.
  quoted_size: Table {disagreements_size:table} quotes stories that divide a large encoder from a base one.
  quoted_kind: Table {disagreements_kind:table} quotes stories that divide an encoder from a feature-based model.
  clues: Under each is what we measured of it. These clues show what could have led a model, not what did.
  verdict:
    one: >-
      {right_model:The} gives the right ending {right_model_p:pct}, and {wrong_model:the} {wrong_model_p:pct}; no other
      dev story goes this way.
    other: >-
      {right_model:The} gives the right ending {right_model_p:pct}, and {wrong_model:the} {wrong_model_p:pct};
      {count:int} dev stories go this way.

pairs:
  title: Pair by pair
  intro: Table {tests:table} compares every pair of models.
  configured: >-
    The pairs of Table {comparisons:table} were named before the run, so they are corrected only among themselves. A
    verdict is about the settings used here, not about the methods at their best.
  once: Where a model was trained once, the verdict is about that fit, and does not allow for another seed.
  caption: >-
    The configured pairs: the difference in {metric} on the {split} data, in points. Only p is corrected.
  verdict:
    better: first is better
    same: same answers
    close: within a point
    undecided: undecided
  overlap: >-
    A model can answer a copy of a training text from memory. Table {without_overlap:table} leaves such examples out.

differences:
  intro: >-
    Figure {differences:figure} subtracts one model’s learning curves from another’s. A pair whose curves are identical
    is left out, as is a score that only repeats the {metric}. Each point is one fit, not a mean over seeds, and none is
    tested.
  figure_caption: >-
    Differences between learning curves, in points. Blue means that the first model is ahead, and red that the second
    is.

reports:
  title: Classification reports
  intro: >-
    Table {reports:table} gives the precision, recall and F1 of each model’s saved fit. Of several seeds that is the
    first, so it can differ from the mean in Table {ranking:table}.
  extremes: >-
    It shows the classes that are weakest and strongest under {model:the} in validation; the averages cover all classes,
    and so do the files <code>{study}/tables/report_*.csv</code>.
  caption: Classification reports, in percent, with the averages over classes.
  average:
    macro: Macro
    weighted: Weighted
    micro: Micro

training:
  title: Training
  splits: Table {metrics:table} scores each model on every set.
  curves: Table {curves:table} has the numbers behind Figure {curves:figure}.
  splits_caption: Each model’s saved fit. Its dev answers come from a fit that did not train on dev.
  curves_caption: "Learning curves: {metric} in percent, by the number of training examples."
  searches: >-
    A grid search moves one setting at a time along its values for as long as the validation score rises, so it can miss
    a better value elsewhere (Table {searches:table}).
  search_rows: >-
    To save time, searches by cross-validation use only {rows:int} of the validation examples, so their scores differ
    from the models’ own validation scores.
  searches_caption: >-
    What each search chose, and its gain in points over the first trial. A gain within the margin may be luck.
  layers: Figure {name:figure} shows how {model:the} was built.
  recipes: Table {encoder_settings:table} gives the encoders’ recipes.
  epochs: Figure {epochs:figure} follows the training of each neural network.
  epochs_caption: >-
    Loss by epoch on dev (solid) and in training (dashed, with dropout on). The ring marks the epoch with the best dev
    score, whose weights were kept.

lambda:
  title: The search for λ
  table_caption: Every trial, in the order tried. The chosen one is shaded.
  intro: >-
    Every trial of {model:the} trains on the same data in the same order (Figure {name:figure}). Besides λ = 0 there is
    a linear grid, and a logarithmic one for the small values that the linear grid jumps over.
  table: Table {name:table} lists the trials.
  figure_caption: >-
    The validation score against λ. The dotted line is the model without a penalty, and a ring marks a chosen λ.

probabilities:
  title: How far the probabilities can be trusted
  roc:
    two: >-
      The ROC curve shows how well a model’s scores separate the class “{label:class}” from the other at every
      threshold; an area of 1 is perfect, and 0.5 is chance.
    many: >-
      A class’s ROC curve shows how well a model’s scores separate it from the others at every threshold. We average the
      classes’ own curves, so an area of 1 is perfect, and 0.5 is chance.
  calibration: The calibration plot groups answers by the probability that the model gave them, its confidence.
  figure_caption: >-
    ROC curves and calibration on the {split} data. In the right panel, points below the diagonal are overconfident.
  table_caption: The calibration error is the mean gap between a group’s confidence and its accuracy, in points.
  figure: Figure {probabilities:figure} sets the chosen model beside the weakest on either count.
  table: Table {probabilities:table} has every model.

words:
  title: The words that count
  gain: Table {top_words:table} lists the words that say most about the class.
  weights: Table {heaviest_words:table} shows what the weights favour, starting from the best linear model, {model:the}.
  private: A word that occurs in fewer than five different texts is left out.

appendix:
  letters: A B C D E F G H
  details: "Appendix: the models in detail"
  of: "Appendix: {study}"
  title: "Appendix: how the report was made"
  record: The record of this run
  seed: All randomness follows the seed {seed}. The models were trained on {machines:list}.
  versions: "Versions:"
  files_caption: "{study}: the files behind the numbers."
  official: Official data is recognised by its ids and sizes, not by its checksum, so a repacked copy counts too.
  jobs_caption: "{study}: the last run of each job. Jobs share the machine, and a resumed job counts only its last part."
  put_back: A dash marks a result that was put back from an earlier run.
  config: Configuration
  config_intro: >-
    These are the settings of each study, and those that each model used. For a library’s model, any that is not listed
    has its default value.
  files: Table {files:table} identifies the files behind the numbers.
  jobs: Table {jobs:table} gives the time and memory of each job.
  sources: References

finding:
  use:
    model: <b>Use {model:the}.</b>
    cheaper: <b>Use {model:the}:</b> it cannot be told from the best in validation, {best:the}, and costs much less.
    none: >-
      <b>No model is recommended: none is shown to beat guessing.</b> The best in validation, {model:the}, scores
      {score:pct} in {metric} (95% interval {interval:interval}), and {guessing:pct} can be had without reading the
      texts.
    test:
      accuracy: It gets {score:pct} of the test examples right (95% interval {interval:interval}).
      f1: >-
        On the test data its macro F1, a score in which every class counts alike, is {score:pct} (95% interval
        {interval:interval}).
    validation:
      accuracy: It gets {score:pct} of the validation examples right (95% interval {interval:interval}).
      f1: >-
        In validation its macro F1, a score in which every class counts alike, is {score:pct} (95% interval
        {interval:interval}).
    saved: That is the saved fit; over {seeds:int} seeds the mean is {score:pct}.
    cost: It answers about {rows_per_second:rounded} examples a second on one core, and takes up {bytes:bytes}.
  choice:
    dev: The recommendation was made without the test labels. On the {rows:int} dev examples, {best:the} leads.
    folds: >-
      The recommendation was made without the test labels. In cross-validation on {rows:int} examples, {best:the} leads.
    taken: >-
      But {model:the} is much cheaper, and the gap between them, {difference:signed} points (95% interval
      {interval:between}), is neither clear nor large, so we recommend that instead.
    declined: >-
      The best of the much cheaper models is {model:the}. The gap between them is {difference:signed} points (95%
      interval {interval:between}), so it is not shown to be as good.
    behind: >-
      The best of the much cheaper models, {model:the}, is {difference:points} points behind there (95% interval
      {interval:between}).
    other_leader: On the test data {model:the} scores higher, but choosing by that would make its test score optimistic.
    in_validation: We recommend {model:the}, going by validation and not by the test data.
  winner:
    alone: "{model:The} scores {score:pct} in {metric} on the {split} data."
    clear: >-
      {model:The} is better than every other model, with {score:pct} in {metric}. It leads the next, {second:the}, by
      {gap:points} points (95% interval {interval:between}; {p:p}).
    shared: >-
      {model:The} has the highest {metric}, {score:pct}: it cannot be told apart from {others:the}, and is better than
      the rest.
    few: "{model:The} has the highest {metric}, {score:pct}, but is shown to be better only than {worse:the}."
    joint: "{models:The} share the highest {metric}, {score:pct}."
    none: >-
      {model:The} has the highest {metric}, {score:pct}, but cannot be told apart from any other model on this data.
    one_fit: It was trained once, so this is a claim about that one fit.
  baseline:
    unbeaten: Even the leading model is not shown to beat guessing, which scores {score:pct} on the {split} data.
    imbalance: >-
      Accuracy alone would mislead: always answering “{label:class}” gets {accuracy:pct} right, with a macro F1 of only
      {f1:pct}.
  pair:
    same: "{first:The} and {second:the} give exactly the same answers on the {split} data."
    close: "{first:The} and {second:the} are within a point of each other (95% interval {interval:between})."
    tie: >-
      {first:The} and {second:the} cannot be told apart: the former leads by {gap:points} points (95% interval
      {interval:between}; {p:p}).
    unconfirmed: >-
      {first:The} leads {second:the} by {gap:points} points (95% interval {interval:between}), but with so many pairs
      compared that could be luck ({p:p}).
    better: "{first:The} is better than {second:the}, by {gap:points} points (95% interval {interval:between}; {p:p})."
    better_tuned: >-
      {first:The} is better than {second:the}, by {gap:points} points (95% interval {interval:between}; {p:p}), though
      only the former had its settings searched.
    better_once: >-
      As trained here, {first:the} is ahead of {second:the} by {gap:points} points (95% interval {interval:between};
      {p:p}), which does not allow for another seed.
  seeds:
    spread: >-
      Where a model was trained with {seeds:int} seeds, the tests allow for that, and validation uses the first.
      {model:The} varies most, from {seed_low:pct} to {seed_high:pct}.
    only: >-
      Only {model:the} was trained with {seeds:int} seeds, and scores from {seed_low:pct} to {seed_high:pct} with them.
      Its tests allow for that, and validation uses the first.
    alike: The models that were trained with {seeds:int} seeds scored the same with each.
  overlap:
    one: >-
      <b>Copies.</b> One {split} example repeats, exactly or nearly, a text of an earlier set. Without it {model:the}
      scores {score:pct} ({interval:interval}), against {all:pct}.
    other: >-
      <b>Copies.</b> {count:int} {split} examples repeat, exactly or nearly, a text of an earlier set. Without them
      {model:the} scores {score:pct} ({interval:interval}), against {all:pct}.
  all_seen: >-
    <b>Copies.</b> Every {split} example repeats, exactly or nearly, a text of an earlier set, so the scores say little
    about texts of a new kind.
  faster: "{model:The} trains {ratio:f1} times as fast, in {time:time} rather than {other_time:time}."
  thrifty: >-
    Where speed matters, {model:the} answers about {ratio:rounded} times as fast as {top:the}, and is
    {difference:points} points behind (95% interval {interval:between}).
  thrifty_ahead: >-
    Where speed matters, {model:the} answers about {ratio:rounded} times as fast as {top:the}, and on the {split} data
    is not behind it.
  trust:
    tested: >-
      <b>Its answers can be accepted from a confidence of {threshold:number} up.</b> That labels {share:pct0} of the
      test examples, and gets {accuracy:pct} of those right; the aim was {target:pct}.
    untested: >-
      <b>Its answers can be accepted from a confidence of {threshold:number} up.</b> In validation that labels
      {share:pct0} of the examples, and gets {accuracy:pct} of those right; the aim was {target:pct}.
    failed: >-
      <b>Check its answers.</b> From a confidence of {threshold:number} up, validation promised {target:pct} accuracy,
      but the test data gave only {accuracy:pct} (95% interval {interval:interval}).
    all: >-
      <b>It needs no threshold.</b> Labelling every example, it gets {accuracy:pct} right in validation, and surely at
      least {lower_bound:pct}; the aim was {target:pct}.
    too_few: >-
      <b>The data is too small to promise {target:pct} accuracy</b> at any confidence. Its surest answers reach that in
      validation, but on too few of the {rows:int} examples to rely on.
    out_of_reach: <b>Check its answers:</b> even the surest do not reach {target:pct} accuracy in validation.
    lower: The setting <code>target_accuracy</code> can lower the aim.
    chosen: >-
      The lowest threshold that can promise {target:pct} is {threshold:number}. In validation it labels {share:pct0} of
      the examples, with an accuracy of {accuracy:pct} and a lower bound of {lower_bound:pct}.
    met: >-
      On the test data it labels {share:pct0} and gets {accuracy:pct} of those right (95% interval {interval:interval}),
      which meets the aim.
    near: >-
      On the test data it labels {share:pct0} and gets {accuracy:pct} of those right (95% interval {interval:interval}):
      under the aim, but by no more than chance explains.
    missed: >-
      On the test data it labels {share:pct0} but gets only {accuracy:pct} of those right (95% interval
      {interval:interval}). The promise did not hold, so the test texts may differ from the others.
  stand_in: "{model:The} has no curve of its own, so the best model that has one stands in for it."
  doubling:
    range: >-
      Twice as many training examples, {twice:int}, would probably add
      <span class="range">{low:points}–{high:points}</span> points to the {metric} of {model:the}.
    up_to: >-
      Twice as many training examples, {twice:int}, might add up to {high:points} points to the {metric} of {model:the},
      or nothing.
    little: Twice as many training examples would probably add less than half a point to the {metric} of {model:the}.
  suspects:
    some:
      one: >-
        <b>One row has a suspect label</b>, of {rows:int} checked. It is in <code>review.xlsx</code> (Section
        {suspects:section}).
      other: >-
        <b>{count:int} rows have a suspect label</b>, {share:pct} of those checked. They are listed for review in
        <code>review.xlsx</code> (Section {suspects:section}).
    none: <b>No label is suspect</b> in the {rows:int} rows checked.
    too_many: A share this high says as much about the model’s limits as about the labels.
  left_out:
    too_large: >-
      <b>A model was left out.</b> {model:The} would need about {minutes:int} minutes on two cores for this much text.
      To include it, add <code>--config include={model}</code>.
    unavailable: >-
      <b>A model was left out.</b> {model:The} could not be downloaded. To include it, run again with access to the
      network and <code>--config include={model}</code>.
    classes:
      one: "<b>One class was left out</b>, with too few examples to train and test on: {classes:class}."
      other: "<b>{count:int} classes were left out</b>, with too few examples to train and test on: {classes:class}."
    many_classes: >-
      <b>{count:int} classes were left out</b>, with too few examples to train and test on. Among them are
      {classes:class}; <code>dataset.json</code> names all.
  curve:
    rising: >-
      {model:The} is still learning: on dev it gained {difference:points} points from {start:int} to {end:int} examples
      (95% interval {interval:between}).
    falling: >-
      {model:The} lost {difference:points} points on dev from {start:int} to {end:int} examples (95% interval
      {interval:between}), so its settings need another look.
    overfits: >-
      {model:The} has stopped gaining, with {train:pct} on its training data and {dev:pct} on dev. It overfits, so a
      stronger penalty is more promising than more examples.
    saturated: >-
      {model:The} has stopped gaining, with {train:pct} on its training data and {dev:pct} on dev. It has learned what
      its features can tell it, and more examples would add little.
    unclear: >-
      From {start:int} to {end:int} examples the dev score of {model:the} changed by {difference:signed} points (95%
      interval {interval:between}), which does not settle whether it is still rising.
  curves:
    most: Of the other models, {count:int} are clearly still improving.
    rising:
      one: "{models:The} is clearly still improving."
      other: "{models:The} are clearly still improving."
    falling:
      one: "{models:The} got worse with more examples."
      other: "{models:The} got worse with more examples."
    overfits:
      one: "{models:The} has levelled off far below its training score, and needs a stronger penalty."
      other: "{models:The} have levelled off far below their training scores, and need a stronger penalty."
    saturated:
      one: "{models:The} has levelled off near its training score, and needs richer features rather than more examples."
      other: >-
        {models:The} have levelled off near their training scores, and need richer features rather than more examples.
  lambda:
    none: No λ scored above λ = 0, at {score:pct2}, so the final model has no penalty.
    noise: >-
      The final model uses λ = {value:scientific}, which scored {score:pct2}. Its lead of {gain:points} points over
      λ = 0 is within the margin of ±{margin:points}, so it may well be noise.
    helps: >-
      The final model uses λ = {value:scientific}, which scored {score:pct2}. Its lead of {gain:points} points over
      λ = 0 exceeds the margin of ±{margin:points}, so the penalty helps.
    hurts: >-
      The wrong penalty does harm: at λ = {value:scientific} the score falls to {score:pct}.
    stopped:
      one: The linear grid stopped at λ = {value:scientific}, after one trial without a gain.
      other: The linear grid stopped at λ = {value:scientific}, after {count:int} trials in a row without a gain.
    exhausted: The linear grid ran to its last value, λ = {value:scientific}.
  options:
    alone: The only option, {best:option}, scores {accuracy:pct}.
    noise: The highest score is {accuracy:pct}, for {best:option}, but every difference from it is within noise.
    clear: The best is {best:option}, at {accuracy:pct}, and its lead is statistically significant.
    some:
      one: >-
        The highest score is {accuracy:pct}, for {best:option}. It is better than {worse:options}; the other differences
        from it are within noise.
      other: >-
        The highest score is {accuracy:pct}, for {best:option}. It is better than {worse:options}; the other differences
        from it are within noise.
  epochs:
    overfit: The dev loss of {models:the} ends above its lowest while the training loss falls, a sign of overfitting.
  variants:
    noise: The best of them scores {accuracy:pct} on dev, which is not shown to beat the settings kept.
    better: With <code>{option}</code> it scores {accuracy:pct} on dev, clearly above the fit that was kept.
  tuning:
    same: The chosen settings score {accuracy:pct} on dev, the same as before, so tuning gained nothing.
    noise: >-
      The chosen settings score {accuracy:pct} on dev, against {before:pct} before; the difference is within noise (95%
      interval {interval:between}).
    helps: >-
      The chosen settings score {accuracy:pct} on dev, clearly above the {before:pct} before (95% interval of the
      difference {interval:between}).
    hurts: >-
      The chosen settings score {accuracy:pct} on dev, clearly below the {before:pct} before (95% interval of the
      difference {interval:between}).
  style:
    tells: "The endings give themselves away: a model that never reads the story still gets {accuracy:pct} right."
    silent: A model that never reads the story gets {accuracy:pct} right, which is not shown to beat a constant answer.
  claims:
    none: The data settles none of the earlier claims that we test (Table {claims:table}).
    confirmed: >-
      We confirm {confirmed:int} of the {count:int} earlier claims that we test, and contradict none (Table
      {claims:table}).
    contradicted: >-
      We contradict {contradicted:int} of the {count:int} earlier claims that we test, and confirm none (Table
      {claims:table}).
    confirmed_contradicted: >-
      Of the {count:int} earlier claims that we test, we confirm {confirmed:int} and contradict {contradicted:int}
      (Table {claims:table}).
  remaining:
    published: The highest figure that we quote is {quoted_test:pct}, from {source} (Table {published:table}).
    above_published: >-
      That is above the {quoted_test:pct} that we quote from {source} (Table {published:table}), but later work has
      probably passed that figure, so ours is no record.
    guessing: >-
      <b>Why nothing beats guessing.</b> The examples may be too few to show a real gain, the labels may not depend on
      the texts, or the wrong columns may have been read. This run cannot tell these apart.
    intro: <b>What is left to gain.</b> {model:The} scores {score:pct}, where guessing scores {guessing:pct}.
    few_pairs: >-
      Three pairs of classes account for {share:pct0} of its confusions, so sharper definitions of those, or merging
      them, would go a long way.
    one_class: >-
      One class, “{label:class}”, is part of {share:pct0} of its confusions, so a sharper definition of that class is
      the place to start.
    many_pairs: >-
      Its confusions are scattered: the three commonest pairs account for only {share:pct0}, so merging two classes
      would remove few.
    labels: Some of its apparent mistakes may be the labels’ own, since {share:pct} of the rows have a suspect one.
    rising: The curve of {model:the} is still rising (Figure {curves:figure}), so more labelled examples should help.
    flat: >-
      The curve of {model:the} has stopped rising (Figure {curves:figure}), so more examples of the same kind are
      unlikely to help.
  claim:
    ngrams:
      confirmed: N-grams do beat mean word vectors.
      contradicted: Contrary to the earlier claim, mean word vectors beat n-grams.
      undecided: N-grams are not shown to beat mean word vectors.
    similarity:
      confirmed: Similarity does help the n-grams.
      contradicted: Contrary to the earlier claim, similarity harms the n-grams.
      undecided: Similarity is not shown to help the n-grams.
    sentiment:
      confirmed: Sentiment indeed adds nothing of note to the n-grams.
      contradicted: Contrary to the earlier claim, sentiment helps the n-grams.
      undecided: Whether sentiment helps remains open.
    uncased:
      confirmed: As trained here, uncased BERT does beat cased.
      contradicted: As trained here, and contrary to the earlier claim, cased BERT beats uncased.
      undecided: Uncased BERT is not shown to beat cased.
      mixed: Uncased against cased BERT comes out differently at the two sizes.
    large:
      confirmed: As trained here, large BERT does beat base.
      contradicted: As trained here, and contrary to the earlier claim, base BERT beats large.
      undecided: In the pairs tested, large BERT is not shown to beat base.
      mixed: Large against base BERT comes out differently when cased and uncased.
  without_story: >-
    {model:The} gets {accuracy:pct} right. Trained and scored on the endings alone, it gets {alone:pct}.
  textbook:
    near: >-
      On dev, {model:the} scores {accuracy:pct} (95% interval {interval:interval}), which agrees with the
      {quoted_dev:pct} quoted for that checkpoint.
    apart: >-
      On dev, {model:the} scores {accuracy:pct} (95% interval {interval:interval}), against the {quoted_dev:pct} quoted
      for that checkpoint, so our short cuts alone do not explain why our figures differ from the quoted ones.
  clue:
    sentiment:
      right: >-
        Sentiment points to the right ending: the story has {story_sentiment:f2}, the right ending {right_sentiment:f2}
        and the wrong one {wrong_sentiment:f2}.
      wrong: >-
        Sentiment misleads: the story has {story_sentiment:f2}, the wrong ending {wrong_sentiment:f2} and the right one
        {right_sentiment:f2}.
    overlap:
      right: The right ending shares more words with the story, {right_overlap:int} against {wrong_overlap:int}.
      wrong: The wrong ending shares more words with the story, {wrong_overlap:int} against {right_overlap:int}.
    none: Neither sentiment nor shared words favour an ending.
    style:
      right: Style alone already gives the right ending {ending_only_p:pct0}.
      wrong: >-
        Style alone misleads: it gives the right ending only {ending_only_p:pct0}.
  weakest:
    clear: >-
      The weakest is “{label:class}”, with an F1 of {f1:pct}: {recall:pct} of its examples are found. The strongest,
      “{best:class}”, has {best_f1:pct}.
    unsure: >-
      F1 runs from {f1:pct}, for “{label:class}”, to {best_f1:pct}, for “{best:class}”, but their recalls are not
      clearly apart.
  confused:
    one: No pair is confused more than once (Table {confused_pairs:table}).
    other: >-
      The pair most often confused is “{first:class}” and “{second:class}”: {count:int} times, or {share:pct} of all
      confusions (Table {confused_pairs:table}).
  length:
    short: >-
      {model:The} does better on the shortest texts, {short:pct}, than on the longest, {long:pct} (95% interval of the
      difference {interval:between}; Figure {by_length:figure}).
    long: >-
      {model:The} does worse on the shortest texts, {short:pct}, than on the longest, {long:pct} (95% interval of the
      difference {interval:between}; Figure {by_length:figure}).
    flat: >-
      The shortest {split} texts are not clearly easier or harder than the longest: {model:the} gets {short:pct} of the
      former right and {long:pct} of the latter (95% interval of the difference {interval:between}).
  confidence:
    over: >-
      Its confidence should not be read as a probability: it averages {confidence:pct}, well above its accuracy of
      {accuracy:pct}.
    under: >-
      It is more often right than it claims: its confidence averages {confidence:pct}, and its accuracy is
      {accuracy:pct}.
    fine: Over all answers its confidence, {confidence:pct} on average, is close to its accuracy of {accuracy:pct}.
    unclear: Over all answers its confidence averages {confidence:pct}, and its accuracy is {accuracy:pct}.
  calibration:
    over:
      one: "{models:The} is overconfident: its mean confidence is well above its accuracy."
      other: "{models:The} are overconfident: their mean confidence is well above their accuracy."
    under:
      one: "{models:The} is too cautious: it is right more often than it claims."
      other: "{models:The} are too cautious: they are right more often than they claim."
    fine: No model’s mean confidence is clearly far from its accuracy.
  question:
    ordered: >-
      On the same {words:int} words, {first:the} ({first_score:pct}) is better than {second:the} ({second_score:pct}),
      which is better than {third:the} ({third_score:pct}).
    two_lead: >-
      On the same {words:int} words, {first:the} ({first_score:pct}) and {second:the} ({second_score:pct}) cannot be
      told apart, and both are better than {third:the} ({third_score:pct}).
    one_leads: >-
      On the same {words:int} words, {first:the} ({first_score:pct}) is better than {second:the} ({second_score:pct})
      and {third:the} ({third_score:pct}), which cannot be told apart.
    level: >-
      On the same {words:int} words, {first:the} ({first_score:pct}), {second:the} ({second_score:pct}) and {third:the}
      ({third_score:pct}) cannot be told apart.
    partly: >-
      On the same {words:int} words, {first:the} scores {first_score:pct}, {second:the} {second_score:pct} and
      {third:the} {third_score:pct}, but the tests settle only part of that order.
  early:
    same: With {size:int} examples, too, {model:the} has the highest score, {score:pct}, though that lead is not tested.
    other: >-
      The order may depend on the amount of data: with {size:int} examples {model:the} is on top, at {score:pct}, and
      {leader:the} has {leader_score:pct}.
  masked:
    falls: Without the ratings {model:the} falls from {score:pct2} to {masked:pct2}.
    holds: >-
      Without the ratings {model:the} scores {masked:pct2}, against {score:pct2} with them; the difference may be luck.
  gist:
    pretraining: >-
      Pretraining pays: {rich:the} scores {difference:points} points above {plain:the}, the best in validation without
      it (95% interval {interval:between}).
    features: >-
      With {size:int} n-grams, {rich:the} gains {difference:points} points over {plain:the} (95% interval
      {interval:between}).
  gap:
    ahead: The gain is {difference:points} points (95% interval {interval:between}; {p:p}).
    ahead_once: As trained here, the gain is {difference:points} points (95% interval {interval:between}; {p:p}).
    behind: Instead of a gain, there is a loss of {difference:points} points (95% interval {interval:between}; {p:p}).
    level: The difference, {difference:signed} points, may be luck (95% interval {interval:between}).
    unconfirmed: >-
      The difference is {difference:signed} points (95% interval {interval:between}), but with so many pairs compared it
      could be luck ({p:p}).
  contrast:
    pretraining:
      intro: >-
        <b>What pretraining buys.</b> {rich:The} starts from what it learned on other text. We set it against
        {plain:the}, the best in validation of the models without an encoder.
      ahead: >-
        The likely reason is that an encoder already knows which words and phrases mean alike, which {train:int}
        examples cannot teach.
      behind: The answers here may turn on particular words, which a general-purpose encoder blurs.
      level: On its own, then, the encoder is not shown to repay its cost here.
    features:
      intro: >-
        <b>What more features buy.</b> {rich:The} sees {size:int} n-grams, where {plain:the} sees {plain_size:int}
        single words.
      ahead: >-
        Much of it probably comes from what a short list of whole words leaves out (rarer words, phrases, or parts of
        words), though the classifier differs too.
      behind: With {train:int} examples, most of the extra features are probably too rare to learn from.
      level: The extra features are not shown to help here.
    vocabulary:
      intro: >-
        <b>What a larger network buys.</b> {rich:The} has a vocabulary of {size:int} entries, where {plain:the} has
        {plain_size:int}.
      ahead: Any other difference in their settings (Section {appendix-config:section}) shares the credit.
      behind: "{train:int} examples may be too few for so many words."
      level: The extra words are not shown to help here.
    combining:
      intro: >-
        <b>What combining buys.</b> {rich:The} pools {count:int} models, and we set it against the best of them in
        validation, {plain:the}.
      ahead: The members make different mistakes, so one can put another right.
      behind: The weights that suited validation did not carry over.
      level: The other members are not shown to add to it.
    refit: Part of it may also come from the dev examples, on which only the former trained.
  shortcut:
    style: >-
      <b>How much is understanding?</b> From the two endings alone, {model:the} gets {accuracy:pct} right. Right and
      wrong endings were written differently (Table {endings:table}), so a score above chance does not show that a model
      uses the story. A lead over the same model without the story does.
    ratings_falls: >-
      <b>Is it only reading the rating?</b> Stated ratings are worth {difference:points} points to {model:the} (95%
      interval {interval:between}; Table {masked_ratings:table}). With them masked it scores {masked:pct}, and that much
      comes from the rest of the text.
    ratings_holds: >-
      <b>Is it only reading the rating?</b> With stated ratings masked, {model:the} still scores {masked:pct}, against
      {score:pct} (Table {masked_ratings:table}).
  limit:
    imdb_embedded: >-
      <b>Not the official test set.</b> Part of the training half stands in for it, so the scores cannot be compared
      with published ones.
    story_sample: >-
      <b>A sample, not the real data.</b> The stories are model-written and model-labelled, so nothing here is a finding
      about the Story Cloze Test.
    cut: <b>Part of the data.</b> With all of it both the scores and their order could change.
    no_answers: >-
      <b>No test scores.</b> The scores come from dev, which also guided the choices, so they are somewhat optimistic.
    small: >-
      <b>Wide intervals.</b> With {n:int} {split} examples a score is known only to about ±{margin:points} points, so
      real differences between models can go unseen.
    rare:
      one: <b>A rare class.</b> One class has fewer than {few:int} {split} examples, so its own scores say little.
      other: >-
        <b>Rare classes.</b> {count:int} classes have fewer than {few:int} {split} examples each, so their own scores
        say little.
    apart:
      one: >-
        <b>Not all trained alike.</b> {models:The} was trained with other versions of the software or on another
        machine, so its training time cannot be compared with the others’, and its score may differ a little too.
      other: >-
        <b>Not all trained alike.</b> {models:The} were trained with other versions of the software or on another
        machine, so their training times cannot be compared with the others’, and their scores may differ a little too.
    one_seed:
      one: >-
        <b>One seed.</b> {models:The} depends on chance but was trained once, so what is said of it holds for that fit.
      other: >-
        <b>One seed.</b> {models:The} depend on chance but were trained once each, so what is said of them holds for
        those fits.
    groups:
      table: >-
        <b>Unknown groups.</b> Apart from copies, rows are taken to be independent. If several come from one author or
        document, the scores are too high and the intervals too narrow; naming such a column as <code>group</code> puts
        that right.
      imdb: >-
        <b>Unknown films.</b> Reviews of one film are not independent, and this copy does not name the films. A film may
        lie on both sides of a split, and the intervals are probably too narrow.
    near_copies: >-
      <b>Near-duplicates.</b> Only exact copies were looked for, so texts that nearly repeat each other may lie in
      different sets.
    untuned: <b>Unequal tuning.</b> The settings of {models:the} were not searched, and others might score higher.
    left_out: >-
      <b>A missing model.</b> The run went without {models:the}, which might have scored higher than any model here.
    small_classes: >-
      <b>Missing classes.</b> No model can give a class that was left out, and the scores do not count those mistakes.
    pretraining:
      stories: >-
        <b>Pretraining.</b> The encoders were pretrained on large collections of text that may include these stories. We
        cannot check that, and it would flatter their scores.
      texts: >-
        <b>Pretraining.</b> If these texts are public, an encoder may have met them in its pretraining, which would
        flatter its score.
    frozen: >-
      <b>Partly frozen encoders.</b> Where only the top layers were trained, the results say little about how the
      encoders would compare when trained whole.
    tuned_defaults: >-
      <b>Settings made for this data.</b> Those that the program comes with for NB-SVM, the larger biGRU and the
      ensemble were chosen on the official training half, so scores on any part of that half are slightly optimistic.
    scored_before: >-
      <b>Not the first try.</b> While the program was being written, three earlier choices of members for {model:the}
      were scored on this test set. Each was chosen on dev, but the score may be slightly optimistic.
    glove: >-
      <b>Part of GloVe.</b> The file of word vectors has {words:int} of GloVe’s {whole:int} words. The whole file may
      change the models that use it a little.
  conclusion:
    use: >-
      We recommend {model:the}, whose {metric} on new texts of this kind should lie between {score_low:pct} and
      {score_high:pct}.
    none: >-
      No model should be used on the strength of this run. Check that the right columns were read, and label more
      examples before trying again.
    check_all: No threshold is known to give the accuracy aimed for, so a person should check its answers.
    threshold: >-
      Answers with a confidence of {threshold:number} or more can be accepted, and a person should check the rest.
    review:
      one: The cheapest next step is to check the one suspect label.
      other: >-
        The cheapest next step is to review the {count:int} suspect labels, most doubted first, correct those that are
        wrong, and run again.
    review_top: >-
      The {count:int} suspect labels are too many to check, so review the most doubted, and stop when few prove wrong.
    test_labels: >-
      Correcting test labels at a model’s suggestion flatters that model, so the next test score will be slightly
      optimistic.
    label: >-
      Going by the curve of {model:the}, labelling {rows:int} more examples would probably add
      <span class="range">{low:points}–{high:points}</span> points.
