# The default models of a study of a user's data: those of the study named by `like` in config.yaml, with these changes.
# "auto" settings follow the size of the data and the length of its texts.

classification:
  like: imdb
  features: {skip_frequent: auto}
  models:
    logistic_regression:
      params: {learning_rate: auto}
    bigru:
      params: {epochs: auto}
    nbsvm: &nbsvm
      params: {C: 1.0, beta: 1.0}
      ngrams: {min_count: auto}
    char_ngrams: &char_ngrams
      estimator: models.char_ngrams.CharNgrams
      grid: {C: [0.1, 0.3, 1, 3], class_weight: [null, balanced]}
      refit: true
      folds: true # however large the data, so that every label can be doubted
    encoder: &encoder
      estimator: models.frozen_encoder.FrozenEncoder
      grid: {C: [3, 10, 30, 100, 300], class_weight: [null, balanced]}
      refit: true
    ensemble: &ensemble
      estimator: models.ensemble.Ensemble
      members: [char_ngrams, encoder, nbsvm]

multilabel:
  like: imdb
  features: {skip_frequent: auto}
  models:
    naive_bayes: null
    sklearn_bernoulli_nb: null
    logistic_regression: null
    sklearn_logistic_regression: null
    sklearn_sgd: null
    bigru: null
    nbsvm: *nbsvm
    char_ngrams: *char_ngrams
    encoder: *encoder
    ensemble: *ensemble

choice:
  like: story_cloze
  models:
    bert_base_uncased: null
