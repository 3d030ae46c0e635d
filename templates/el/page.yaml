# The words of the page itself. The sections' sentences are in prose.yaml, whose entries may replace these too.
title: Σύγκριση μοντέλων κειμένου
contents: Περιεχόμενα
figure: "Σχήμα {number}."
table: "Πίνακας {number}."
split_word: {dev: ανάπτυξης, test: αξιολόγησης}
metric_word: {accuracy: ορθότητα, f1: μακρο-F1}
between: "{low} έως {high}"
download: {whole: Όλες οι γραμμές (CSV)}
