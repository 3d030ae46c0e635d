# The report's sentences. {name:format} is a value from the run; docs/extending.md lists the formats.
title: Text models compared
only_part: The study in detail
other_language: Ελληνικά
contents: Contents
figure: "Figure {number}."
table: "Table {number}."
quotation: “{text}”
split_word: {dev: dev, test: test}
average: {macro: Macro average, weighted: Weighted average}
ending: {right: Right ending, wrong: Wrong ending}
story: {right: "Right:", wrong: "Wrong:"}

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
    half, and the scores cannot be compared with published ones. To fetch the files, run <code>snakemake download</code>.
  story_sample: >-
    <b>Sample data.</b> These stories are model-written and model-labelled, so the scores only demonstrate the workflow.
    The real files are free after a form at cs.rochester.edu/nlp/rocstories; put them in the data folder and run again.
  unofficial: <b>Not the official split.</b> The ids or the sizes differ from the official ones, so no published results are shown.
  cut: <b>A trial run.</b> Only a small part of the data was used, so the scores say little about the models.
  no_answers: >-
    <b>No test scores.</b> The test data has no answers, so the models are ranked on dev. Since dev also guided
    their settings, these scores are somewhat optimistic.

summary:
  classification:
    one: One model sorts texts into {classes:int} classes.
    other: "{count:int} models sort texts into {classes:int} classes."
  choice:
    one: One model chooses the right one of two endings to a short story.
    other: "{count:int} models choose the right one of two endings to a short story."
  sizes: There are {train:int} training, {dev:int} development (dev) and {test:int} test examples.
  skipped:
    one: One row without a text or a label was left out.
    other: "{count:int} rows without a text or a label were left out."
  caption: The models on the {split} data, most accurate first.
  refit: >-
    A model trained on {count:int} examples also learned from the dev data.
  pretrained: >-
    The last two columns leave out what the encoders had learned before, from other data.

reading:
  title: How to read this report
  splits: >-
    <b>Three sets of data.</b> A model learns its vocabulary and weights from the training data. The dev data settles
    its choices, such as when to stop, so dev scores are somewhat optimistic. The test labels are used only for scoring.
  metrics: >-
    <b>Scores.</b> Accuracy is the share of examples answered correctly. For one class, precision is the share of its
    predictions that are right, recall the share of its examples that are found, and F1 their harmonic mean. A macro
    average gives each class the same weight; a weighted one follows the class's number of examples, its support. With balanced classes and
    balanced errors, these scores nearly coincide.
  certainty: >-
    <b>How sure.</b> Intervals are 95% Wilson intervals. Two models are compared with the exact McNemar test on the same
    examples, with Holm's correction for all pairs in the study, and one is called better only if p is below
    {level:number}. “Cannot be told apart” means that the data does not settle the question, not that the models are
    equal. Each model was trained with one seed, so neither intervals nor tests cover the variation between runs.
    Differences are in percentage points, taken before rounding.
  curves: >-
    <b>Learning curves.</b> Each point is a new model with the final one's settings, which learns its vocabulary and weights from
    a subset of the training data. The subsets are nested and keep the balance of the classes. The last point is the final model.
    Precision, recall and F1 are macro averages. A model is said to overfit when its intervals on training and on new data are
    more than {gap:points} points apart, and to underfit when it clearly falls short even on its own training data. A claim about
    more data tests the middle point against the last, without correction.
  time: >-
    <b>Training time</b> is processor time, summed over cores. It covers building the features, any search, and
    the final fit, but not the shared tokenising, the learning curve or the predictions.

column:
  model: Model
  accuracy: Accuracy
  interval: 95% interval
  macro_f1: Macro F1
  train: Training
  dev: Dev
  test: Test
  trained_on: Trained on
  time: Training time
  split: Set
  examples: Examples
  median_words: Median words
  word_range: Middle 90%
  duplicates: Duplicates
  seen_earlier: In an earlier set
  class: Class
  right_ending: Right ending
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
  label: True class
  prediction: Predicted
  grid: Grid
  lambda: λ
  dev_accuracy: Dev accuracy
  epochs: Epochs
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
  trained_layers: Layers trained
  input: Input
  pooling: Score from
  max_length: Tokens
  batch: Batch
  rate: Rate
  kept_epoch: Epoch kept
  other: Other model
  both: Both correct # for templates copied from 0.1.0
  share: Share # for templates copied from 0.1.0
  file: File
  size: Size
  checksum: SHA-256, or revision
  job: Job
  wall_time: Elapsed
  memory: Peak MB

data:
  title: The data
  about:
    imdb: >-
      Each example is a film review from IMDb, labelled negative or positive by the rating that its author gave.
      Reviews of one film are neighbours in the data and tend to share a label, so a random split would put the same
      films on both sides and overstate accuracy.
    stories: Each example is a story of four sentences with two candidate endings, of which one is right.
  stated_ratings: Some reviews state their rating in the text, such as “7/10”, which a model can exploit.
  tuned_defaults: >-
    The settings that the program comes with for NB-SVM, the larger biGRU and the ensemble were chosen on the official training
    half.
  official_stories: As is usual for this task, the training file is the official validation set of Spring 2016.
  contiguous_split:
    classification:
      dev: The dev set is therefore the last block of each class in the training half.
      test_dev: The test set is therefore the last block of each class, and the dev set the block before it.
    choice:
      dev: The last stories of the training file form the dev set.
      test: The last stories of the training file form the test set.
      test_dev: The file's last stories form the test set, and those before them the dev set.
  columns: The texts are in the column “{text}” of <code>{file}</code>, and the labels in “{label}”.
  split_column: The column “{column}” says which set each row belongs to.
  group_column: Rows with the same value in “{column}” stay together.
  random_split:
    dev: The dev set was drawn at random from each class of the training rows, keeping duplicate texts on one side.
    test: The test set was drawn at random from each class of the training rows, keeping duplicate texts on one side.
    test_dev: The test and dev sets were drawn at random from each class, keeping duplicate texts on one side.
  skipped: "Rows left out: {no_text:int} without a text, and {no_label:int} without a label."
  splits_caption: >-
    Sizes, lengths in words, and repeats. Duplicates repeat a text of the same set, ignoring case and spacing;
    the last column counts texts that are also in a set above.
  classes_caption:
    classification: Examples of each class.
    choice: How often the first and the second ending is the right one.
  lengths_caption: Lengths of the training texts, without the longest 1%.
  endings_caption: >-
    The endings of the training stories. Sentiment is VADER's compound score, from −1 to 1. Any difference between
    the two rows is a clue that needs no story.

features:
  title: From texts to features
  tokens: >-
    Markup is removed, Unicode is normalised, and each text is cut into words and punctuation marks, once for all
    models. Case and Greek accents are ignored; a word is shown here in its commonest spelling.
  bag: Unless its section says otherwise, a model sees only which words of a vocabulary a text contains.
  skipping: The words that occur in the most training texts are skipped, {skip_frequent:int} in all.
  not_skipping: No frequent word is skipped.
  rare:
    one: The rarest word is skipped.
    other: The {count:int} rarest words are skipped.
  selection: >-
    Up to {candidates:int} words are candidates, in order of frequency, and the vocabulary is the {size:int} of them with
    the most information gain: how far knowing whether a word X is present reduces the entropy H of the class C.
  caption: The words with the most information gain, and the share of training texts that contain them.

comparison:
  title: The models compared
  on_dev: Choosing on the dev data would have picked {model:model}.
  tests_caption: >-
    Each row's lead over each column's model on the {split} data, in points, above the corrected p-value.
    Shaded differences are statistically significant.
  overview_caption: Accuracy on the {split} data as the training data grows, for the models with a learning curve. Identical curves hide each other.
  cost_caption: Accuracy on the {split} data, with its interval, against training time. Up and to the left is better.
  overlap_caption:
    one: Accuracy with and without the one {split} example that is also in an earlier set; {kept:int} remain. No score moves by more than {shift:points} points.
    other: Accuracy with and without the {count:int} {split} examples that are also in an earlier set; {kept:int} remain. No score moves by more than {shift:points} points.

beside:
  title: Beside published results
  intro: >-
    The figures on the left are quoted, not measured here, and each says where it was read. Their authors' features,
    tuning and training data may differ from ours, and we do not have their predictions, so no test compares them with our models.
  caption: Published accuracy on the same data, beside our nearest model.
  quoted: Quoted
  measured: Measured in this run
  frozen: "Partly frozen: only the top layers were fine-tuned."
  packed: "Packed: both endings share one sequence."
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

method:
  NaiveBayesClassifier: >-
    Our Bernoulli Naive Bayes assumes that, within a class, each word is present or absent independently of the others.
    If N<sub>cj</sub> of the N<sub>c</sub> training texts of class c contain word j, the word's probability θ is
    estimated with smoothing α, where α = 1 is Laplace's. The class with the highest joint probability wins, computed
    with logarithms so that the product does not underflow.
  BernoulliNB: This is scikit-learn's implementation of Bernoulli Naive Bayes, an independent check on ours.
  CustomLogisticRegression: >-
    Our logistic regression starts from zero weights and learns by stochastic gradient ascent, one example at a time,
    in a new order each epoch. η is the learning rate, and λ shrinks the weights w, but not the bias b, at each step.
    Training stops when dev accuracy has not improved for <code>patience</code> epochs, and the best weights are kept.
    The sign of w·x + b gives the class; with more than two classes, each is fitted against the rest.
  LogisticRegression: >-
    This is scikit-learn's logistic regression, whose solver minimises the penalised loss over all the training texts
    at once. R is the penalty on the weights, and a smaller C makes it count for more.
  SGDClassifier: >-
    This is scikit-learn's linear model trained by stochastic gradient descent, with loss L, penalty R and a learning
    rate that by default falls with each step t.
  BiGRU_RNN: >-
    The bidirectional recurrent network reads a text's words in order. Each word becomes a learned vector, its
    embedding, and layers of gated recurrent units (GRU) pass over these from both ends. The gates z and r decide how much
    of the state h is kept and used at each word x. The network trains with Adam at a rate that falls linearly to zero,
    with dropout against overfitting.
  NBSVM: >-
    NB-SVM scales each n-gram by its Naive Bayes log-count ratio r, where p and q are the smoothed counts inside and
    outside the class, and fits a linear model to the result. We use the logistic loss, so that the model gives
    probabilities. A <code>beta</code> below 1 draws the weights back towards Naive Bayes.
  Ensemble: >-
    The ensemble multiplies its members' probabilities, each raised to a weight. The weights, which need not sum to 1, minimise the log loss on
    the dev data, and its training time includes that of its members.
  StoryLinear: >-
    Each story gives two rows, one with each ending, labelled right or wrong. A logistic regression scores the rows,
    and the higher score wins. Three groups of features are on offer: counts of the row's word n-grams, where words
    that are unseen or seen once in training become UNK; the story's VADER sentiment minus the ending's; and the cosine
    similarity between the mean word vectors of the story and the ending.
  StoryRanker: >-
    This model learns directly that the right ending should outscore the wrong one, by kernel ridge regression on the
    pair. It sees the ending's words, characters and length; how its sentiment and negation follow those of each sentence;
    how closely its words and word vectors match the story's; and whether it brings in new people. Products of these
    let it learn, for example, which wording suits a sad story. Its penalty is chosen by leave-one-out error. The
    kernels' weights are fixed; they were set on the official Story Cloze training and dev stories, so its dev score
    there is slightly optimistic.
  ending_only: >-
    This model never sees the story. It ranks the two endings by their words, characters, length, sentiment and word
    vectors, by kernel ridge regression on the pair. Whatever it scores above chance comes from how the endings were written.
  other: This model is the estimator <code>{estimator}</code>.
  twin: Its classification report, confusion matrix and learning curves are exactly those of {model:model}, so they are not repeated.
  as_before: This model works as {model:model} does, with other settings.
  input:
    words: It sees the presence or absence of {size:int} words.
    sequences: Its vocabulary has {size:int} entries; all other words are dropped from the text.
    ngrams: It sees {size:int} different n-grams of up to {longest:int} tokens, punctuation included.
  last: Only the last {count:int} tokens of each text count.
  tfidf: They are weighted by TF-IDF.
  pooling:
    last: The last state in each direction stands for the whole text.
    max: Each unit's highest value over the words stands for the whole text.
  pretrained_embedding: The embeddings start from GloVe's pretrained vectors.
  epochs_run:
    one: It trained for one epoch.
    other: It trained for {count:int} epochs, and kept the weights of epoch {kept:int}.
  weight: "{weight:f2} for {model:model}"
  weights: >-
    The weights are {weights:list}. A weight also rescales its member's confidence, so the weights do not rank the members.
  groups: The combination that answered most dev stories, and is used, is {groups:option}.
  vectors:
    glove: The word vectors are GloVe's, of 100 dimensions.
    learned: GloVe was not found, so the word vectors were learned from the training stories by truncated SVD.
  refit: >-
    After its dev score was taken, it was trained again on training and dev together, {count:int} examples. Its training scores
    leave out the dev examples.
  no_probabilities: It gives no probabilities, so it is left out of the calibration plot.
  settings: "Settings:"
  library_settings: "Settings other than the library's defaults:"

model:
  report_caption: Classification report of {model:model}, in percent.
  confusion_caption: True class (rows) and prediction, on the {split} data.
  confusions_caption: The most frequent confusions on the {split} data.
  curve_caption: Learning curves of {model:model}. The vertical axis is enlarged; the numbers are in the appendix.
  architecture_caption: The layers of the network that was built, with the size of each output. It has {count:int} weights in all.
  history_caption: Training of {model:model}, by epoch. The training loss is averaged over the epoch, with dropout on.

lambda:
  title: The search for λ
  intro: >-
    Every trial trains on the same data in the same order and is scored on dev. Besides λ = 0 there is a linear grid,
    and a logarithmic one for the small values that the linear grid jumps over.
  figure_caption: Dev accuracy against λ. The dotted line is the model without a penalty.
  table_caption: Every trial, in the order tried. The chosen one is shaded.

differences:
  title: Differences between pairs
  intro: >-
    Each heatmap subtracts one model's learning curves from another's. Blue means that the first model is ahead, and red
    that the second is. Each has its own scale, and only the difference in final accuracy is tested.
  caption: "{first:model} minus {second:model}, in points."

probabilities:
  title: How far the probabilities can be trusted
  roc:
    two: >-
      The ROC curve shows how well a model's scores separate the class “{label:class}” from the other at every threshold;
      an area of 1 is perfect, and 0.5 is chance.
    many: >-
      The ROC curve shows how well a model's scores separate true classes from false ones at every threshold, over all
      texts and classes together; an area of 1 is perfect, and 0.5 is chance.
  calibration: The calibration plot groups answers by the probability that the model gave them, its confidence.
  figure_caption: ROC curves and calibration on the {split} data. Points below the diagonal on the right are overconfident.
  table_caption: The calibration error is the mean gap between a group's confidence and its accuracy, in points.

errors:
  title: What the models rely on, and where they fail
  words_caption: The words, or n-grams, that weigh most for each class in the linear models.
  length_caption: Accuracy on the {split} data by length of text, in bands with about equally many texts.
  mistakes_caption: Some of the most confident mistakes of {model:model}. Long texts are cut short.
  verdict: Labelled “{label:class}”; predicted “{prediction:class}” with probability {confidence:pct}. Id {id}.

experiments:
  title: Experiments with features and classifiers
  intro: >-
    These experiments vary the model {model:model}, and use no test story. With {count:int} dev stories an interval is
    about ±{margin:points} points, so each option is tested against the best, with Holm's correction for all pairs in its table.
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
    figure_caption: The same combinations with their intervals. The dotted line is chance.
  classifiers:
    title: Which classifier?
    intro: >-
      Every classifier gets all three groups, shifted so that no value is negative. When two endings get the same score,
      the first is chosen.
    caption: Classifiers on dev.
    figure_caption: The same classifiers with their intervals. The dotted line is chance.
  grid:
    title: Does tuning help?
    intro: >-
      A grid search tunes the leading classifier, {classifier:option}, by {folds:int}-fold cross-validation on the training
      stories. A story's two rows stay in one fold, and the score is the share of stories answered correctly.
    caption: The grid search, with the standard deviation over the folds in points.

examples:
  title: The features at work
  worked: "This is the first dev story, as the model with all three groups of features sees it:"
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
  disagreements_caption: Dev stories on which the best combination, {first:option}, and the second best, {second:option}, disagree.
  no_disagreement: The best combination, {first:option}, and the second best, {second:option}, agree on every dev story.
  decided:
    right: >-
      With {groups:option} the answer is right; what counts most for it is {reasons:list}.
    wrong: >-
      With {groups:option} it is wrong; what counts most for it is {reasons:list}.
    tie: With {groups:option} the endings tie, and the first is chosen.

encoders:
  title: Fine-tuned encoders
  method: >-
    A pretrained encoder reads the story followed by an ending, with separators between them, and a linear layer turns its
    output into a score s for that ending. If the sequence is too long, the start of the story is cut, never the ending.
    Training raises the probability of the right ending:
  selection: >-
    The learning rate of Adam rises at first and then falls to zero. Dev is checked after each epoch, and the weights with the best
    dev accuracy are kept, with ties settled by dev loss.
  frozen: Where only the top layers train, the layers below them run once for each story, and their output is reused.
  packed: >-
    A packed input holds the story once, followed by both endings. The endings start at the same position and cannot
    see each other, so their order cannot matter.
  tie_frozen: >-
    Since only their top layers were trained, this says little about how they would compare when trained whole.
  fewer_layers: >-
    {model:model} uses only the first {layers:int} of its {count:int} layers.
  checkpoint:
    bert-base-cased: A “cased” encoder tells capitals from small letters, and an “uncased” one does not.
    roberta-large-mnli: >-
      {model:model} had already been fine-tuned to judge whether one sentence follows from another, on the MNLI corpus,
      so its score reflects that extra training as well as its pretraining.
  input_caption: >-
    The first dev story as {model:model} reads it, with each token's position. The story is grey, the first
    ending blue and the second yellow.
  input: {packed: packed, pairs: two sequences}
  pooling: {ending: ending's mean, first: first token}
  settings_caption: How each encoder was trained. A batch is counted in stories.
  results_caption: Accuracy of the encoders. “Correct” is out of {count:int} dev stories.
  history_caption: The encoders' training, by epoch.
  search_title: Do other settings help?
  search: Each trial retrains {model:model} with other settings and is scored on dev. The model above keeps those of the first row.
  search_caption: Settings of {model:model} on dev.

agreement:
  title: Where the models agree
  berts: Of the {count:int} dev stories, {all:int} are answered correctly by each of {models:models}, and {none:int} by none of them.
  best: >-
    On dev, the best feature-based model and the best encoder are {models:models}. Of the {count:int} stories, both get
    {all:int} right, and both get {none:int} wrong.
  venn_caption: Dev stories answered correctly. Each number counts the stories that exactly the enclosing models get right.
  shared_caption: Of the dev stories that each row's model answers correctly, the share that the other model also gets.
  disagreements_size: Dev stories on which a large and a base encoder disagree most, each way.
  disagreements_kind: Dev stories on which an encoder and a feature-based model disagree most, each way.
  verdict: >-
    Probability of the right ending: {right_model_p:pct} from {right_model:model}, {wrong_model_p:pct} from {wrong_model:model}.
    Dev stories that go this way: {such_stories:int}.

finding:
  winner:
    alone: "{model:model} answers {accuracy:pct} of the {split} examples correctly."
    clear: >-
      {model:model} is better than every other model, with an accuracy of {accuracy:pct}. It leads the next,
      {second:model}, by {gap:points} points ({p:p}).
    shared:
      one: "{model:model} has the highest accuracy, {accuracy:pct}, but cannot be told apart from {others:models}. It is better than the rest."
      other: "{model:model} has the highest accuracy, {accuracy:pct}, but cannot be told apart from {others:models}. It is better than the rest."
    joint: "{models:models} share the highest accuracy, {accuracy:pct}."
    joint_ahead: "{models:models} share the highest accuracy, {accuracy:pct}, and each is better than {worse:models}."
    none: "{model:model} has the highest accuracy, {accuracy:pct}, but cannot be told apart from any other model on this data."
  baseline:
    unbeaten: Even the leading model is not shown to beat always giving the commonest answer, which scores {accuracy:pct}.
    imbalance: >-
      The classes are unequal: always answering “{label:class}” already scores {accuracy:pct}. Macro F1 weighs all classes
      alike, and is highest for {model:model}, at {f1:pct}.
    imbalance_joint: >-
      The classes are unequal: always answering “{label:class}” already scores {accuracy:pct}. Macro F1 weighs all classes
      alike, and {models:models} share its highest value, {f1:pct}.
  pair:
    same: "{first:model} and {second:model} get exactly the same {split} examples right."
    tie: "{first:model} and {second:model} cannot be told apart: they differ by {gap:points} points ({p:p})."
    better: "{first:model} is better than {second:model}, by {gap:points} points ({p:p})."
    better_tuned: >-
      {first:model} is better than {second:model}, by {gap:points} points ({p:p}); only the former had its settings tuned on the dev data.
  faster: "{model:model} trains {ratio:f1} times as fast, in {time:time} rather than {other_time:time}."
  berts_tie: >-
    The {count:int} BERT checkpoints score from {low:pct} to {high:pct}, and cannot be told apart.
  bargain: "{model:model} comes within {gap:points} points of the leader, and trains in {time:time} rather than {top_time:time}."
  fit:
    over: >-
      The model overfits: its accuracy is {train:pct} on the training data but {held:pct} on the {split} data, a gap of {gap:points} points.
    under: >-
      The model underfits: it scores {train:pct} on its own training data and {held:pct} on the {split} data, both below the
      {other_accuracy:pct} that {other:model} scores on the latter.
    untrained: >-
      The model underfits: with {train:pct} on its own training data, it does no better than a constant answer. Its {split} accuracy is {held:pct}.
    close: Accuracy is {train:pct} on the training data and {held:pct} on the {split} data, so there is little sign of overfitting.
    unclear: >-
      Accuracy is {train:pct} on the training data and {held:pct} on the {split} data. Allowing for the intervals, that gap
      does not show clear overfitting.
  more_data:
    helps: >-
      More data would probably help {model:model}: going from {start:int} to {end:int} examples gained {gain:points} points ({p:p}).
    levelled: >-
      {model:model} gained {gain:points} points between {start:int} and {end:int} examples ({p:p}), but its curve has levelled off.
    flat: >-
      There is no evidence that more data would help {model:model}: its results with {start:int} and {end:int} examples
      cannot be told apart ({p:p}).
    hurts: >-
      More data did not help {model:model}: going from {start:int} to {end:int} examples lost {gain:points} points ({p:p}).
  lambda:
    none: No λ scored above λ = 0, at {accuracy:pct2}, so the final model has no penalty.
    noise: >-
      The final model uses λ = {value:scientific}, which scored {accuracy:pct2}. Its lead of {gain:points} points over λ = 0 is within the dev
      interval of ±{margin:points}, so it may well be noise.
    helps: >-
      The final model uses λ = {value:scientific}, which scored {accuracy:pct2}. Its lead of {gain:points} points over λ = 0 exceeds the dev
      interval of ±{margin:points}, so the penalty helps.
    hurts: "The wrong penalty does harm: at λ = {value:scientific} accuracy falls to {accuracy:pct}."
    stopped:
      one: The linear grid stopped at λ = {value:scientific}, after one trial without a gain.
      other: The linear grid stopped at λ = {value:scientific}, after {count:int} trials in a row without a gain.
    exhausted: The linear grid ran to its last value, λ = {value:scientific}.
  epochs:
    kept: Epoch {kept:int} of {epochs:int} had the best dev accuracy, {accuracy:pct}, and its weights were kept.
    overfits: After epoch {epoch:int} the dev loss rises while the training loss falls, a sign of overfitting.
    all_overfit: >-
      Every encoder's dev loss ends above its lowest while its training loss falls, a sign of overfitting.
  options:
    alone: The only option, {best:option}, scores {accuracy:pct}.
    noise: The highest score is {accuracy:pct}, for {best:option}, but every difference from it is within noise.
    clear: The best is {best:option}, at {accuracy:pct}, and its lead is statistically significant.
    some:
      one: The highest score is {accuracy:pct}, for {best:option}. It is better than {worse:options}; the other differences from it are within noise.
      other: The highest score is {accuracy:pct}, for {best:option}. It is better than {worse:options}; the other differences from it are within noise.
  tuning:
    same: The chosen settings score {accuracy:pct} on dev, the same as before, so tuning gained nothing.
    noise: The chosen settings score {accuracy:pct} on dev ({interval:interval}), against {before:pct} before; any difference is within noise.
    helps: The chosen settings score {accuracy:pct} on dev ({interval:interval}), clearly above the {before:pct} before.
    hurts: The chosen settings score {accuracy:pct} on dev ({interval:interval}), clearly below the {before:pct} before.
  style:
    tells: "The endings give themselves away: without reading the story, {model:model} still scores {accuracy:pct}."
    silent: Without reading the story, {model:model} scores {accuracy:pct}, which is not shown to beat a constant answer.
  calibration:
    over:
      one: "{models:models} is overconfident: its mean confidence is well above its accuracy."
      other: "{models:models} are overconfident: their mean confidence is well above their accuracy."
    under:
      one: "{models:models} is too cautious: it is right more often than it claims."
      other: "{models:models} are too cautious: they are right more often than they claim."
    fine: No model's mean confidence is clearly far from its accuracy.
  length:
    short: "{model:model}, the best model on dev, does better on the shortest texts ({short:pct}) than on the longest ({long:pct})."
    long: "{model:model}, the best model on dev, does better on the longest texts ({long:pct}) than on the shortest ({short:pct})."
    flat: >-
      {model:model}, the best model on dev, scores {short:pct} on the shortest texts and {long:pct} on the longest,
      with no clear difference.

appendix:
  title: Appendix
  letter: A
  curves: Learning curves in numbers
  curve_caption: "{study}: {model:model}, in percent."
  record: The record of this run
  seed: All randomness follows the seed {seed}. The models were trained on {machines:list}.
  versions: "Versions:"
  files_caption: "{study}: the files behind the numbers."
  official: >-
    Official data is recognised by its ids and sizes, not by its checksum, so a repacked copy counts too.
  jobs_caption: "{study}: the last run of each job. Jobs share the machine, and a resumed job counts only its last part."
  put_back: >-
    A dash marks a result that was put back from an earlier run.
  config: Configuration
  config_intro: These are the settings of each study and of the models that ran. Any that is not listed has its default value.
  sources: Sources
source:
  imdb: The reviews.
  movie_reviews: Their embedded copy.
  story_cloze: The Story Cloze Test.
  glove: Word vectors.
  vader: Sentiment.
  gru: GRU.
  nbsvm: NB-SVM.
  bert: BERT.
  roberta: RoBERTa.
  quoted: Quoted results.
  statistics: Intervals and tests.
  software: Software.
