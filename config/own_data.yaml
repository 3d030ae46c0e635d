# What a study without `models` gets: the study named by `like` in config.yaml, with these changes.
# "auto" settings follow the size of the data and the length of its texts.

classification:
  like: imdb
  features: {skip_frequent: auto}
  models:
    logistic_regression:
      params: {learning_rate: auto}
    bigru:
      params: {epochs: auto}
    nbsvm:
      params: {C: 1.0, beta: 1.0}
      ngrams: {min_count: auto}

choice:
  like: story_cloze
  models:
    bert_base_uncased: null
