# Names and figure labels. Changing these redraws the figures; sentences are in prose.yaml.
model:
  majority: Always the commonest answer
  naive_bayes: Naive Bayes
  sklearn_bernoulli_nb: sklearn BernoulliNB
  logistic_regression: Logistic regression
  sklearn_logistic_regression: sklearn LogisticRegression
  sklearn_sgd: sklearn SGDClassifier
  bigru: biGRU
  bigru_wide: biGRU (large vocabulary)
  nbsvm: NB-SVM
  nbsvm_tfidf: NB-SVM with TF-IDF
  nbsvm_closing: NB-SVM on closing words
  ensemble: Ensemble
  linear: Linear
  ending_only: Ending only
  linear_plus: Linear plus kernels
  bert_base_uncased: BERT base uncased
  bert_base_cased: BERT base cased
  bert_large_uncased: BERT large uncased
  bert_large_cased: BERT large cased
  bert_base_uncased_textbook: BERT base uncased, textbook
  roberta_large_mnli: RoBERTa large MNLI
  tiny_encoder: Tiny random BERT
class:
  imdb: {neg: negative, pos: positive}
option:
  ngrams: n-grams
  sentiment: sentiment
  similarity: similarity
  vectors: mean word vectors
  logistic_regression: logistic regression
  multinomial_nb: multinomial Naive Bayes
  gaussian_nb: Gaussian Naive Bayes
  svc: SVC
  gradient_boosting: gradient boosting
  xgboost: XGBoost
split: {train: Training, dev: Dev, test: Test}
metric: {accuracy: Accuracy, precision: Precision, recall: Recall, f1: F1}
grid: {zero: No penalty, linear: Linear grid, log: Log grid}
unit:
  seconds: "{value} s"
  minutes: "{value} min"
axis:
  training_size: Training examples
  points: Points
  dev_accuracy: Dev accuracy
  epoch: Epoch
  words: Length in words
  texts: Texts
  seconds: Training time in processor seconds (logarithmic scale)
  roc_x: False positive rate
  roc_y: True positive rate
  calibration_x: Confidence
  calibration_y: Accuracy
title:
  whole_scale: Whole scale
  zoomed: Enlarged
  training_loss: Training loss
  dev_loss: Dev loss
  roc: ROC curves
  roc_corner: ROC curves, enlarged
  calibration: Calibration
legend:
  trial: Trial
  chosen: Chosen
  nobody: "Answered by none: {count:int}"
layer:
  Embedding: Embedding
  Dropout: Dropout
  BidirectionalGRU: "Bidirectional\nGRU"
  Dense: Dense output
  per_word: "words × {width:int}"
  per_text: "{width:int} values"
  dropout: "dropout {rate:number}"
  parameters: "{count:int} weights"
