rule download:
    """Fetch IMDb and GloVe into the data folder, and verify their checksums."""
    log:
        REPORT.log("download"),
    params:
        orders=script("download"),
    message:
        "Downloading IMDb and GloVe"
    shell:
        RUN


rule dataset:
    """Read a study's files and split them into train, dev and test."""
    input:
        changes("dataset"),
    output:
        DATASET,
    log:
        STUDY.log("dataset"),
    benchmark:
        STUDY.benchmark("dataset")
    priority: 4
    threads: 1
    resources:
        mem_mb=memory(600, 8),
        runtime=30,
    params:
        orders=script("dataset"),
    message:
        "{wildcards.study}: reading the data"
    shell:
        RUN


rule features:
    """Tokenise a study once for all its models; for stories, add sentiment and word vectors."""
    input:
        DATASET,
        changes("features"),
    output:
        with_record(STUDY.features),
    log:
        STUDY.log("features"),
    benchmark:
        STUDY.benchmark("features")
    priority: 4
    threads: min(SHARE_OF_CORES, 4)
    resources:
        mem_mb=memory(800, 8),
        runtime=30,
    params:
        orders=script("features"),
    message:
        "{wildcards.study}: tokenising"
    shell:
        RUN


rule embed:
    """Turn each text into a frozen encoder's vector, unless an earlier run has."""
    input:
        DATASET,
        made_checkpoint,
        changes("embed"),
    output:
        with_record(STUDY.vectors("{model}")),
    log:
        STUDY.log("embed.{model}"),
    benchmark:
        STUDY.benchmark("embed.{model}")
    priority: 3
    threads: embedding_threads
    resources:
        mem_mb=memory(3000, 60),
        runtime=240,
    params:
        orders=script("embed"),
    message:
        "{wildcards.study}: embedding the texts for {wildcards.model}"
    shell:
        RUN


rule tiny_checkpoint:
    """Make a tiny BERT with random weights, for runs that must download nothing."""
    input:
        DATASET,
        changes("tiny_checkpoint"),
    output:
        update(directory(STUDY.tiny_checkpoint)),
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
        orders=script("tiny_checkpoint"),
    message:
        "{wildcards.study}: making a tiny random encoder"
    shell:
        RUN
