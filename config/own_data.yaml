# The default models of a study of a user's data: those of the study named by `like` in config.yaml, with these changes.
# "auto" settings follow the size of the data and the length of its texts.
# A grid is searched in the order of its keys. Class weights come before C, because they move its best value.

classification:
  like: imdb
  features: {skip_frequent: auto, candidates: auto, selected: auto}
  models:
    naive_bayes: &smoothing
      grid: {alpha: [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]}
    sklearn_bernoulli_nb: *smoothing
    logistic_regression:
      params: {learning_rate: auto}
    bigru:
      params: {epochs: auto}
    nbsvm: &nbsvm
      params: {beta: 1.0}
      grid: {class_weight: [null, balanced], alpha: [0.03, 0.1, 0.3, 1, 3, 10]}
      ngrams: {longest: 2, min_count: auto}
    char_ngrams: &char_ngrams
      estimator: models.char_ngrams.CharNgrams
      grid: {class_weight: [null, balanced], C: [0.03, 0.1, 0.3, 1, 3]}
      refit: true
      folds: true # however large the data, so that every label can be doubted
    encoder: &encoder
      estimator: models.frozen_encoder.FrozenEncoder
      grid: {neighbours: [0, 0.5, 1], class_weight: [null, balanced], C: [1, 3, 10, 30, 100]}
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
    # Each label has a threshold of its own, so class weights would add nothing.
    nbsvm:
      <<: *nbsvm
      grid: {alpha: [0.1, 0.3, 1, 3, 10]}
    char_ngrams:
      <<: *char_ngrams
      grid: {C: [0.03, 0.1, 0.3, 1]}
    encoder:
      <<: *encoder
      grid: {C: [1, 3, 10, 30, 100], neighbours: [0, 0.25, 0.5]}
    ensemble: *ensemble

choice:
  like: story_cloze
  models:
    bert_base_uncased: null
