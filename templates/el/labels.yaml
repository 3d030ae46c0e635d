# Names and figure labels. Changing these redraws the figures; sentences are in prose.yaml.
model:
  majority: Πάντα η συχνότερη απάντηση
  naive_bayes: Αφελής Bayes
  sklearn_bernoulli_nb: sklearn BernoulliNB
  logistic_regression: Λογιστική παλινδρόμηση
  sklearn_logistic_regression: sklearn LogisticRegression
  sklearn_sgd: sklearn SGDClassifier
  bigru: biGRU
  bigru_wide: biGRU μεγάλου λεξιλογίου
  nbsvm: NB-SVM
  nbsvm_tfidf: NB-SVM με TF-IDF
  nbsvm_closing: NB-SVM τελευταίων λέξεων
  ensemble: Συνδυασμός μοντέλων
  linear: Γραμμικό
  ending_only: Μόνο το τέλος
  linear_plus: Γραμμικό με πυρήνες
  bert_base_uncased: BERT base uncased
  bert_base_cased: BERT base cased
  bert_large_uncased: BERT large uncased
  bert_large_cased: BERT large cased
  bert_base_uncased_textbook: BERT base uncased, κλασικό
  roberta_large_mnli: RoBERTa large MNLI
  tiny_encoder: Μικρό τυχαίο BERT
class:
  imdb: {neg: αρνητική, pos: θετική}
option:
  ngrams: n-γράμματα
  sentiment: συναίσθημα
  similarity: ομοιότητα
  vectors: μέσα διανύσματα λέξεων
  logistic_regression: λογιστική παλινδρόμηση
  multinomial_nb: πολυωνυμικός αφελής Bayes
  gaussian_nb: γκαουσιανός αφελής Bayes
  svc: SVC
  gradient_boosting: ενίσχυση κλίσης
  xgboost: XGBoost
split: {train: Εκπαίδευση, dev: Ανάπτυξη, test: Αξιολόγηση}
metric: {accuracy: Ορθότητα, precision: Ακρίβεια, recall: Ανάκληση, f1: F1}
grid: {zero: Χωρίς ποινή, linear: Γραμμικό, log: Λογαριθμικό}
unit:
  seconds: "{value} s"
  minutes: "{value} min"
axis:
  training_size: Παραδείγματα εκπαίδευσης
  points: Μονάδες
  dev_accuracy: Ορθότητα ανάπτυξης
  epoch: Εποχή
  words: Μήκος σε λέξεις
  texts: Κείμενα
  seconds: Χρόνος εκπαίδευσης σε δευτερόλεπτα επεξεργαστή (λογαριθμική κλίμακα)
  roc_x: Ποσοστό ψευδώς θετικών
  roc_y: Ποσοστό αληθώς θετικών
  calibration_x: Βεβαιότητα
  calibration_y: Ορθότητα
title:
  whole_scale: Πλήρης κλίμακα
  zoomed: Μεγέθυνση
  training_loss: Απώλεια εκπαίδευσης
  dev_loss: Απώλεια ανάπτυξης
  roc: Καμπύλες ROC
  roc_corner: Καμπύλες ROC, σε μεγέθυνση
  calibration: Βαθμονόμηση
legend:
  trial: Δοκιμή
  chosen: Επιλογή
  nobody: "Κανένα μοντέλο: {count:int}"
layer:
  Embedding: Ενθέσεις λέξεων
  Dropout: Απόρριψη
  BidirectionalGRU: "Αμφίδρομο\nGRU"
  Dense: "Πυκνό επίπεδο\nεξόδου"
  per_word: "λέξεις × {width:int}"
  per_text: "{width:int} τιμές"
  dropout: "απόρριψη {rate:number}"
  parameters: "{count:int} βάρη"
