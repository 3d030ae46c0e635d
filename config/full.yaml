# The default report, plus the large models and the slow searches. It takes hours on a CPU.

studies:
  imdb:
    models:
      bigru_wide:
        estimator: models.bigru.BiGRU_RNN
        features: {skip_frequent: 0, candidates: 20000, selected: 20000, punctuation: true}
        vectors: true
        params: {embedding_size: 100, layers: 1, pooling: max, max_length: 600, batch_size: 64, learning_rate: 0.004}
        curve: false
      ensemble:
        estimator: models.ensemble.Ensemble
        members: [nbsvm, bigru_wide]
  story_cloze:
    models:
      bert_base_uncased:
        variants: [{batch_size: 8}, {max_length: 48}, {epochs: 4}]
      bert_base_cased:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: google-bert/bert-base-cased}
      bert_large_uncased:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: google-bert/bert-large-uncased, trained_layers: 3}
      bert_large_cased:
        estimator: models.encoder.EncoderChooser
        params: {checkpoint: google-bert/bert-large-cased, trained_layers: 3}
      roberta_large_mnli:
        estimator: models.encoder.EncoderChooser
        # Its last layers serve the entailment task that it was tuned on, and transfer less well.
        params: {checkpoint: FacebookAI/roberta-large-mnli, layers: 20, learning_rate: 5.0e-5}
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
