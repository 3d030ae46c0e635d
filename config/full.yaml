# The default report, plus the large models and the slow searches. It takes hours on a CPU.

studies:
  imdb:
    models:
      bigru_wide:
        estimator: models.bigru.BiGRU_RNN
        features: {skip_frequent: 0, candidates: 20000, selected: 20000, punctuation: true}
        vectors: true
        params:
          embedding_size: 100
          embedding_rate: 0.15
          embedding_dropout: 0.2
          word_dropout: 0.3
          layers: 1
          units: 96
          gru_dropout: 0.0
          pooling: max
          output_dropout: 0.3
          max_length: 1000
          batch_size: 64
          learning_rate: 0.005
          epochs: 4
        curve: false
      nbsvm_tfidf: # scaled to unit length, so that long reviews are not the surest ones
        estimator: models.nbsvm.NBSVM
        params: {C: 300}
        ngrams: {longest: 3, min_count: 2, tfidf: true}
        refit: true
      nbsvm_closing: # a review's verdict tends to come last
        estimator: models.nbsvm.NBSVM
        params: {C: 0.1, beta: 0.5}
        ngrams: {longest: 3, min_count: 2, last: 30}
        refit: true
      encoder:
        estimator: models.frozen_encoder.FrozenEncoder
        params: {checkpoint: intfloat/e5-small-v2, max_length: 320, keep: end}
        grid: {C: [3, 10, 30, 100, 300]}
        refit: true
      ensemble:
        estimator: models.ensemble.Ensemble
        members: [nbsvm, bigru_wide, nbsvm_tfidf, nbsvm_closing, encoder]
  story_cloze:
    models:
      bert_base_uncased:
        repeats: 3
        variants: [{batch_size: 8}, {max_length: 48}, {epochs: 4}]
      bert_base_cased:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: google-bert/bert-base-cased}
      bert_large_uncased:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: google-bert/bert-large-uncased, trained_layers: 3}
      bert_large_uncased_deeper:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: google-bert/bert-large-uncased, trained_layers: 6}
      bert_large_cased:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: google-bert/bert-large-cased, trained_layers: 3}
      roberta_large_mnli:
        estimator: models.encoder.EncoderChooser
        # Its last layers serve the entailment task that it was tuned on, and transfer less well.
        params: {checkpoint: FacebookAI/roberta-large-mnli, layers: 20, learning_rate: 5.0e-5}
      roberta_large_mnli_endings:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: FacebookAI/roberta-large-mnli, layers: 20, learning_rate: 5.0e-5, use_story: false}
      bert_base_uncased_textbook:
        estimator: models.encoder.EncoderChooser
        params:
          checkpoint: google-bert/bert-base-uncased
          trained_layers: all
          packed: false
          pooling: first
          bucketed: false
          batch_size: 8
          learning_rate: 2.0e-5
    comparisons:
      - [bert_base_uncased, bert_base_uncased_textbook]
      - [bert_large_uncased_deeper, bert_large_uncased]
      - [roberta_large_mnli, roberta_large_mnli_endings]
