# Names and figure labels. Changing these redraws the figures; sentences are in prose.yaml.
# In a sentence a model takes one of the forms of `any_model`, as in {model:the}; brackets mark the name in it.
# A model may have forms of its own. With `kind`, the name is only for a model of that kind.
any_model: {gender: n, the: "[{name}]"}
baseline: {majority: Always the commonest answer}
model:
  naive_bayes: {name: Naive Bayes, kind: naive_bayes}
  sklearn_bernoulli_nb: {name: sklearn BernoulliNB, kind: sklearn.naive_bayes.BernoulliNB}
  logistic_regression: {name: Logistic regression, kind: logistic_regression, the: "[logistic regression]"}
  sklearn_logistic_regression: {name: sklearn LogisticRegression, kind: sklearn.linear_model.LogisticRegression}
  sklearn_sgd: {name: sklearn SGDClassifier, kind: sklearn.linear_model.SGDClassifier}
  bigru: {name: biGRU, kind: bigru, the: "the [biGRU]"}
  bigru_wide: {name: biGRU (large vocabulary), kind: bigru, the: "the [large-vocabulary biGRU]"}
  nbsvm: {name: NB-SVM, kind: nbsvm}
  nbsvm_tfidf: {name: NB-SVM with TF-IDF, kind: nbsvm}
  nbsvm_closing: {name: NB-SVM on closing words, kind: nbsvm}
  char_ngrams: {name: Character n-grams, kind: char_ngrams, the: "the [character n-gram model]"}
  encoder: {name: Frozen encoder, kind: frozen_encoder, the: "the [frozen encoder]"}
  tuned_encoder: {name: Fine-tuned encoder, kind: tuned_encoder, the: "the [fine-tuned encoder]"}
  ensemble: {name: Ensemble, kind: ensemble, the: "the [ensemble]"}
  linear: {name: Linear, kind: story_linear, the: "the [linear model]"}
  ending_only: {name: Ending only, kind: story_ranker, the: "the [ending-only model]"}
  linear_plus: {name: Linear plus kernels, kind: story_ranker, the: "the [linear model with kernels]"}
  bert_base_uncased: {name: BERT base uncased, kind: encoder_chooser}
  bert_base_cased: {name: BERT base cased, kind: encoder_chooser}
  bert_large_uncased: {name: BERT large uncased, kind: encoder_chooser}
  bert_large_uncased_deeper:
    {name: "BERT large uncased, tuned deeper", kind: encoder_chooser, the: "the [more deeply tuned BERT large uncased]"}
  bert_large_cased: {name: BERT large cased, kind: encoder_chooser}
  bert_base_uncased_textbook:
    {name: "BERT base uncased, textbook", kind: encoder_chooser, the: "the [textbook BERT base uncased]"}
  roberta_large_mnli: {name: RoBERTa large MNLI, kind: encoder_chooser}
  roberta_large_mnli_endings:
    {name: "RoBERTa large MNLI, endings only", kind: encoder_chooser, the: "the [endings-only RoBERTa large MNLI]"}
  tiny_encoder: {name: Tiny random BERT, kind: encoder_chooser, the: "the [tiny random BERT]"}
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
score: {accuracy: Accuracy, f1: Macro F1}
axis:
  training_size: Training examples
  all: all
  dev_accuracy: Dev accuracy
  epoch: Epoch
  loss: Loss
  words: Length in words
  texts: Texts
  classes: Classes, largest first
  coverage: Share of texts labelled
  roc_x: False positive rate
  roc_y: True positive rate
  calibration_x: Confidence
  calibration_y: Accuracy
title:
  seconds: Training time
  rows_per_second: Examples a second
  bytes: Size
  roc: ROC curves
  calibration: Calibration
  ngram_range: Words in an n-gram
  representation: Representation
  ablation: Feature groups
  classifiers: Classifier
legend:
  validation: Validation
  target: "Aim, {target:pct}"
  threshold: Chosen threshold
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
