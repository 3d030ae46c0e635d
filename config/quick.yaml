# Every section of the report at toy size, with no download. Its scores mean nothing.

studies:
  imdb:
    source: {limit: 150}
    features: {candidates: 600, selected: 300}
    curve_points: 3
    models:
      logistic_regression:
        params: {learning_rate: auto}
      bigru:
        params: {embedding_size: 16, units: 8, layers: 1, max_length: 40, epochs: 2, learning_rate: 0.01}
      ensemble:
        estimator: models.ensemble.Ensemble
        members: [nbsvm, bigru]
  story_cloze:
    source: {limit: 60}
    curve_points: 3
    models:
      bert_base_uncased: null
      tiny_encoder:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: tiny-random, trained_layers: 1, epochs: 2, learning_rate: 0.01}
        variants: [{batch_size: 8}]
    comparisons:
      - [linear_plus, ending_only]
    experiments:
      folds: 2
      classifiers:
        gradient_boosting: {params: {n_estimators: 10}}
        xgboost: {params: {n_estimators: 10}}
