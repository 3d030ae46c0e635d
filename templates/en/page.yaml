# The words of the page itself. The sections' sentences are in prose.yaml, whose entries may replace these too.
title: Text models compared
contents: Contents
figure: "Figure {number}."
table: "Table {number}."
split_word: {dev: dev, test: test}
metric_word: {accuracy: accuracy, f1: macro F1}
between: "{low} to {high}"
download: {whole: All rows (CSV)}
