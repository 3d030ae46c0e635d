rule describe:
    """Describe the data: sizes, lengths, copies and the most telling words."""
    input:
        DATASET,
        STUDY.features,
        changes("describe"),
    output:
        STUDY.experiment("data"),
    log:
        STUDY.log("experiment.data"),
    benchmark:
        STUDY.benchmark("experiment.data")
    priority: 1
    threads: 1
    resources:
        mem_mb=memory(2000, 8),
        runtime=30,
    params:
        orders=script("describe"),
    message:
        "{wildcards.study}: describing the data"
    shell:
        RUN


rule experiment:
    """Compare features and classifiers for the linear story model."""
    input:
        DATASET,
        STUDY.features,
        the_linear_model,
        changes("story_experiments"),
    output:
        STUDY.experiment("features"),
    log:
        STUDY.log("experiment.features"),
    benchmark:
        STUDY.benchmark("experiment.features")
    priority: 1
    threads: 1
    resources:
        mem_mb=memory(2000, 8),
        runtime=120,
    params:
        orders=script("story_experiments"),
    message:
        "{wildcards.study}: comparing features and classifiers"
    shell:
        RUN


rule evaluate:
    """Score and compare a study's models, recommend one, and write every table of its report."""
    input:
        DATASET,
        STUDY.features,
        every_model,
        every_experiment,
        changes("evaluate"),
    output:
        STUDY.metrics,
        STUDY.summary,
        STUDY.best,
        STUDY.suspects,
        STUDY.review,
        update(directory(STUDY.tables)),
    log:
        STUDY.log("evaluate"),
    benchmark:
        STUDY.benchmark("evaluate")
    priority: 1
    threads: 1
    resources:
        mem_mb=memory(1500, 15),
        runtime=30,
    params:
        orders=script("evaluate"),
    message:
        "{wildcards.study}: scoring and comparing the models"
    shell:
        RUN
