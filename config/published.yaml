# Figures quoted from other work, in percent. The report shows them only beside results on the official data.
# `system` names an entry under `published:` in templates/*/prose.yaml, and `beside` is our nearest model.

studies:
  imdb:
    published:
      - {system: bernoulli_nb, source: "Mancho & Patrinopoulos", test: 85.3, read_in: notebook, beside: naive_bayes}
      - {system: gradient_ascent, source: "Mancho & Patrinopoulos", test: 87.2, read_in: notebook, beside: logistic_regression}
      - {system: bigru, source: "Mancho & Patrinopoulos", test: 85.0, read_in: notebook, beside: bigru}
      - {system: word_vectors, source: "Maas et al., 2011", test: 88.89, read_in: second_hand}
      - {system: nbsvm_bigrams, source: "Wang & Manning, 2012", test: 91.22, read_in: second_hand}
      - {system: nbsvm_trigrams, source: "Mesnil et al., 2014", test: 91.87, read_in: second_hand, beside: nbsvm}
      - {system: ulmfit, source: "Howard & Ruder, 2018", test: 95.4, read_in: second_hand}
      - {system: xlnet, source: "Yang et al., 2019", test: 96.21, read_in: second_hand}
  story_cloze:
    published:
      - {system: dssm, source: "Mostafazadeh et al., 2016", test: 58.5, read_in: second_hand}
      - {system: ngrams_similarity, source: sivaji1233, dev: 70.59, test: 70.98, read_in: readme, beside: linear}
      - {system: ending_only, source: "Cai et al., 2017", test: 72.5, read_in: abstract, beside: ending_only}
      - {system: style, source: "Schwartz et al., 2017", test: 75.2, read_in: abstract}
      - {system: hidden_coherence, source: "Chaturvedi et al., 2017", test: 77.6, read_in: second_hand, beside: linear_plus}
      - {system: bert_base_cased, source: sivaji1233, dev: 75.94, read_in: readme, beside: bert_base_cased}
      - {system: bert_base_uncased, source: sivaji1233, dev: 83.42, read_in: readme, beside: bert_base_uncased}
      - {system: bert_large_cased, source: sivaji1233, dev: 89.04, read_in: readme, beside: bert_large_cased}
      - {system: bert_large_uncased, source: sivaji1233, dev: 91.44, read_in: readme, beside: bert_large_uncased}
      - {system: gpt, source: "Radford et al., 2018", test: 86.5, read_in: paper}
      - {system: bert_transfer, source: "Li et al., 2019", test: 91.8, read_in: abstract, beside: roberta_large_mnli}
