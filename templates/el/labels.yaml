# Names and figure labels. Changing these redraws the figures; sentences are in prose.yaml.
# In a sentence a model takes one of the forms of `any_model`, as in {model:gen}; brackets mark the name in it.
# A model may have a gender (m, f, n) and forms of its own. With `kind`, the name is only for a model of that kind.
any_model:
  gender: n
  the: το μοντέλο [{name}]
  gen: του μοντέλου [{name}]
  acc: το μοντέλο [{name}]
  se: στο μοντέλο [{name}]
any_models:
  the: τα μοντέλα [{name}]
  gen: των μοντέλων [{name}]
  acc: τα μοντέλα [{name}]
  se: στα μοντέλα [{name}]
baseline: {majority: Πάντα η συχνότερη απάντηση}
model:
  naive_bayes:
    name: Αφελής Bayes
    kind: naive_bayes
    gender: m
    the: ο [αφελής ταξινομητής Bayes]
    gen: του [αφελούς ταξινομητή Bayes]
    acc: τον [αφελή ταξινομητή Bayes]
    se: στον [αφελή ταξινομητή Bayes]
  sklearn_bernoulli_nb: {name: sklearn BernoulliNB, kind: sklearn.naive_bayes.BernoulliNB}
  logistic_regression:
    name: Λογιστική παλινδρόμηση
    kind: logistic_regression
    gender: f
    the: η [λογιστική παλινδρόμηση]
    gen: της [λογιστικής παλινδρόμησης]
    acc: τη [λογιστική παλινδρόμηση]
    se: στη [λογιστική παλινδρόμηση]
  sklearn_logistic_regression: {name: sklearn LogisticRegression, kind: sklearn.linear_model.LogisticRegression}
  sklearn_sgd: {name: sklearn SGDClassifier, kind: sklearn.linear_model.SGDClassifier}
  bigru: {name: biGRU, kind: bigru}
  bigru_wide:
    name: biGRU μεγάλου λεξιλογίου
    kind: bigru
    gender: n
    the: το [biGRU μεγάλου λεξιλογίου]
    gen: του [biGRU μεγάλου λεξιλογίου]
    acc: το [biGRU μεγάλου λεξιλογίου]
    se: στο [biGRU μεγάλου λεξιλογίου]
  nbsvm: {name: NB-SVM, kind: nbsvm}
  nbsvm_tfidf: {name: NB-SVM με TF-IDF, kind: nbsvm}
  nbsvm_closing: {name: NB-SVM τελευταίων λέξεων, kind: nbsvm}
  char_ngrams:
    name: n-γράμματα χαρακτήρων
    kind: char_ngrams
    gender: n
    the: το [μοντέλο n-γραμμάτων χαρακτήρων]
    gen: του [μοντέλου n-γραμμάτων χαρακτήρων]
    acc: το [μοντέλο n-γραμμάτων χαρακτήρων]
    se: στο [μοντέλο n-γραμμάτων χαρακτήρων]
  encoder:
    name: Παγωμένος κωδικοποιητής
    kind: frozen_encoder
    gender: m
    the: ο [παγωμένος κωδικοποιητής]
    gen: του [παγωμένου κωδικοποιητή]
    acc: τον [παγωμένο κωδικοποιητή]
    se: στον [παγωμένο κωδικοποιητή]
  tuned_encoder:
    name: Κωδικοποιητής με μικρορύθμιση
    kind: tuned_encoder
    gender: m
    the: ο [κωδικοποιητής με μικρορύθμιση]
    gen: του [κωδικοποιητή με μικρορύθμιση]
    acc: τον [κωδικοποιητή με μικρορύθμιση]
    se: στον [κωδικοποιητή με μικρορύθμιση]
  ensemble:
    name: Συνδυασμός μοντέλων
    kind: ensemble
    gender: m
    the: ο [συνδυασμός μοντέλων]
    gen: του [συνδυασμού μοντέλων]
    acc: τον [συνδυασμό μοντέλων]
    se: στον [συνδυασμό μοντέλων]
  linear:
    name: Γραμμικό μοντέλο
    kind: story_linear
    gender: n
    the: το [γραμμικό μοντέλο]
    gen: του [γραμμικού μοντέλου]
    acc: το [γραμμικό μοντέλο]
    se: στο [γραμμικό μοντέλο]
  ending_only:
    name: Μόνο το τέλος
    kind: story_ranker
    gender: n
    the: το [μοντέλο που βλέπει μόνο το τέλος]
    gen: του [μοντέλου που βλέπει μόνο το τέλος]
    acc: το [μοντέλο που βλέπει μόνο το τέλος]
    se: στο [μοντέλο που βλέπει μόνο το τέλος]
  linear_plus:
    name: Γραμμικό με πυρήνες
    kind: story_ranker
    gender: n
    the: το [γραμμικό μοντέλο με πυρήνες]
    gen: του [γραμμικού μοντέλου με πυρήνες]
    acc: το [γραμμικό μοντέλο με πυρήνες]
    se: στο [γραμμικό μοντέλο με πυρήνες]
  bert_base_uncased: {name: BERT base uncased, kind: encoder_chooser}
  bert_base_cased: {name: BERT base cased, kind: encoder_chooser}
  bert_large_uncased: {name: BERT large uncased, kind: encoder_chooser}
  bert_large_uncased_deeper:
    name: BERT large uncased, βαθύτερη μικρορύθμιση
    kind: encoder_chooser
    gender: n
    the: το [BERT large uncased με βαθύτερη μικρορύθμιση]
    gen: του [BERT large uncased με βαθύτερη μικρορύθμιση]
    acc: το [BERT large uncased με βαθύτερη μικρορύθμιση]
    se: στο [BERT large uncased με βαθύτερη μικρορύθμιση]
  bert_large_cased: {name: BERT large cased, kind: encoder_chooser}
  bert_base_uncased_textbook:
    name: BERT base uncased, κλασικό
    kind: encoder_chooser
    gender: n
    the: το [κλασικό BERT base uncased]
    gen: του [κλασικού BERT base uncased]
    acc: το [κλασικό BERT base uncased]
    se: στο [κλασικό BERT base uncased]
  roberta_large_mnli: {name: RoBERTa large MNLI, kind: encoder_chooser}
  roberta_large_mnli_endings:
    name: RoBERTa large MNLI, χωρίς την ιστορία
    kind: encoder_chooser
    gender: n
    the: το [RoBERTa large MNLI χωρίς την ιστορία]
    gen: του [RoBERTa large MNLI χωρίς την ιστορία]
    acc: το [RoBERTa large MNLI χωρίς την ιστορία]
    se: στο [RoBERTa large MNLI χωρίς την ιστορία]
  tiny_encoder:
    name: Μικρό τυχαίο BERT
    kind: encoder_chooser
    gender: n
    the: το [μικρό τυχαίο BERT]
    gen: του [μικρού τυχαίου BERT]
    acc: το [μικρό τυχαίο BERT]
    se: στο [μικρό τυχαίο BERT]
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
  gradient_boosting: ενίσχυση κλίσης (gradient boosting)
  xgboost: XGBoost
split: {train: Εκπαίδευση, dev: Ανάπτυξη, test: Αξιολόγηση}
metric: {accuracy: Ορθότητα, precision: Ακρίβεια, recall: Ανάκληση, f1: F1}
grid: {zero: Χωρίς ποινή, linear: Γραμμικό, log: Λογαριθμικό}
unit:
  seconds: "{value} s"
  minutes: "{value} min"
score: {accuracy: Ορθότητα, f1: Μακρο-F1}
axis:
  training_size: Παραδείγματα εκπαίδευσης
  all: όλα
  dev_accuracy: Ορθότητα ανάπτυξης
  epoch: Εποχή
  loss: Απώλεια
  words: Μήκος σε λέξεις
  texts: Κείμενα
  classes: Κατηγορίες, από τη μεγαλύτερη
  coverage: Ποσοστό των κειμένων που καλύπτονται
  roc_x: Ποσοστό ψευδώς θετικών
  roc_y: Ποσοστό αληθώς θετικών
  calibration_x: Βεβαιότητα
  calibration_y: Ορθότητα
title:
  seconds: Χρόνος εκπαίδευσης
  rows_per_second: Ταχύτητα (παραδείγματα/s)
  bytes: Μέγεθος
  roc: Καμπύλες ROC
  calibration: Βαθμονόμηση
  ngram_range: Λέξεις ανά n-γραμμα
  representation: Αναπαράσταση
  ablation: Ομάδες χαρακτηριστικών
  classifiers: Ταξινομητής
legend:
  validation: Επικύρωση
  target: "Στόχος, {target:pct}"
  threshold: Κατώφλι που επιλέχθηκε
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
