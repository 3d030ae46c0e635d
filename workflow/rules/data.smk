rule download:
    """Fetch IMDb and GloVe into the data folder, and verify their checksums."""
    log:
        REPORT.log("download"),
    params:
        **params_of("download"),
    message:
        "Downloading IMDb and GloVe"
    shell:
        RUN


rule dataset:
    """Read a study's files and split them into train, dev and test."""
    input:
        inputs_of("dataset"),
    output:
        STUDY.dataset,
        STUDY.about,
    log:
        STUDY.log("dataset"),
    benchmark:
        STUDY.benchmark("dataset")
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(600, 8),
        runtime=30,
    params:
        **params_of("dataset"),
    message:
        "{wildcards.study}: reading the data"
    shell:
        RUN


rule features:
    """Tokenise a study once for all its models; for stories, add sentiment and word vectors."""
    input:
        inputs_of("features"),
    output:
        STUDY.features,
    log:
        STUDY.log("features"),
    benchmark:
        STUDY.benchmark("features")
    priority: 3
    threads: min(SHARE_OF_CORES, 4)
    resources:
        mem_mb=memory(800, 8),
        runtime=30,
    params:
        **params_of("features"),
    message:
        "{wildcards.study}: tokenising"
    shell:
        RUN


rule tiny_checkpoint:
    """Make a tiny BERT with random weights, for runs that must download nothing."""
    input:
        inputs_of("tiny_checkpoint"),
    output:
        directory(STUDY.tiny_checkpoint),
    log:
        STUDY.log("tiny_checkpoint"),
    benchmark:
        STUDY.benchmark("tiny_checkpoint")
    priority: 3
    threads: 1
    resources:
        mem_mb=600,
        runtime=5,
    params:
        **params_of("tiny_checkpoint"),
    message:
        "{wildcards.study}: making a tiny random encoder"
    shell:
        RUN
