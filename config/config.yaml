# The default report. A file given with --configfile is merged over this one; see docs/configuration.md.

seed: 42

studies:
  imdb:
    task: classification
    source: {dataset: imdb}
    features: {skip_frequent: 50, skip_rare: 0, candidates: 2500, selected: 1000}
    curve_points: 5
    models:
      naive_bayes:
        estimator: models.naive_bayes.NaiveBayesClassifier
      sklearn_bernoulli_nb:
        estimator: sklearn.naive_bayes.BernoulliNB
      logistic_regression:
        estimator: models.logistic_regression.CustomLogisticRegression
        params: {learning_rate: 0.001, n_iters: 100, patience: 20}
        search: {patience: 5}
      sklearn_logistic_regression:
        estimator: sklearn.linear_model.LogisticRegression
        params: {max_iter: 1000}
        grid: {C: [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]}
      sklearn_sgd:
        estimator: sklearn.linear_model.SGDClassifier
        params: {loss: log_loss}
        grid: {alpha: [1.0e-5, 3.0e-5, 1.0e-4, 3.0e-4, 0.001, 0.003, 0.01, 0.03]}
      bigru:
        estimator: models.bigru.BiGRU_RNN
        params: {epochs: 3, max_length: 245}
      nbsvm:
        estimator: models.nbsvm.NBSVM
        params: {C: 0.1, beta: 0.5}
        ngrams: {longest: 3, min_count: 2}
        refit: true
    comparisons:
      - [naive_bayes, sklearn_bernoulli_nb]
      - [logistic_regression, sklearn_logistic_regression]
      - [logistic_regression, sklearn_sgd]
      - [bigru, naive_bayes]
      - [bigru, logistic_regression]

  story_cloze:
    task: choice
    source: {dataset: story_cloze}
    models:
      linear:
        estimator: models.story_linear.StoryLinear
        params: {longest: 4}
      ending_only:
        estimator: models.story_ranker.StoryRanker
        params: {use_story: false}
        refit: true
      linear_plus:
        estimator: models.story_ranker.StoryRanker
        refit: true
      bert_base_uncased:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: google-bert/bert-base-uncased}
    experiments:
      model: linear
      longest: 5
      folds: 3
      classifiers:
        logistic_regression:
          estimator: sklearn.linear_model.LogisticRegression
          params: {solver: liblinear}
          grid: {C: [0.01, 0.03, 0.1, 0.3, 1, 3, 10]}
        multinomial_nb:
          estimator: sklearn.naive_bayes.MultinomialNB
          grid: {alpha: [0.1, 0.3, 1, 3, 10]}
        gaussian_nb:
          estimator: models.batched_gaussian_nb.BatchedGaussianNB
          grid: {var_smoothing: [1.0e-9, 1.0e-5, 0.01]}
        svc:
          estimator: sklearn.svm.SVC
          grid: {C: [0.3, 3], kernel: [linear, rbf]}
        gradient_boosting:
          estimator: sklearn.ensemble.GradientBoostingClassifier
          grid: {learning_rate: [0.1, 0.3], max_depth: [2, 3]}
        xgboost:
          estimator: xgboost.XGBClassifier
          params: {tree_method: exact}
          grid: {learning_rate: [0.1, 0.3], max_depth: [3, 6]}
