rule train:
    """Train one model, with its search and learning curve, and predict every split."""
    input:
        inputs_of("train"),
    output:
        STUDY.predictions("{model}"),
        STUDY.model("{model}"),
        STUDY.record("{model}"),
    log:
        STUDY.log("train.{model}"),
    benchmark:
        STUDY.benchmark("train.{model}")
    wildcard_constraints:
        model=one_of(CLASSICAL),
    priority: 1
    threads: 1
    resources:
        mem_mb=memory(1500, 25),
        runtime=120,
    params:
        **params_of("train"),
    message:
        "{wildcards.study}: training {wildcards.model}"
    shell:
        RUN


# A rule of their own lets a cluster give neural models a GPU, and lets these long jobs start first.
# The two rules must not overlap: a cluster job sees only its own rule, and would remake its inputs with it.
use rule train as train_neural with:
    wildcard_constraints:
        model=one_of(NEURAL),
    priority: 2
    threads: neural_threads
    resources:
        mem_mb=neural_memory,
        runtime=720,
    params:
        **params_of("train", NEURAL_ENVIRONMENT),


rule experiment:
    """Describe the data, compare features and classifiers, or show an encoder's input or try its variants."""
    input:
        inputs_of("experiment"),
    output:
        STUDY.experiment("{name}"),
    log:
        STUDY.log("experiment.{name}"),
    benchmark:
        STUDY.benchmark("experiment.{name}")
    wildcard_constraints:
        name=r"data|features|input_\w+",
    priority: 1
    threads: 1
    resources:
        mem_mb=memory(2000, 8),
        runtime=120,
    params:
        **params_of("experiment"),
    message:
        "{wildcards.study}: experiment {wildcards.name}"
    shell:
        RUN


use rule experiment as search_neural with:
    wildcard_constraints:
        name=r"search_\w+",
    threads: workflow.cores
    resources:
        mem_mb=ENCODER_MB,
        runtime=720,
    params:
        **params_of("experiment", NEURAL_ENVIRONMENT),


rule submission:
    """Write a model's chosen ending for each test story."""
    input:
        inputs_of("submission"),
    output:
        STUDY.submission("{model}"),
    log:
        STUDY.log("submission.{model}"),
    benchmark:
        STUDY.benchmark("submission.{model}")
    threads: 1
    resources:
        mem_mb=300,
        runtime=5,
    params:
        **params_of("submission"),
    message:
        "{wildcards.study}: submission file of {wildcards.model}"
    shell:
        RUN


rule evaluate:
    """Score and compare a study's models, and write every table of its report."""
    input:
        inputs_of("evaluate"),
    output:
        STUDY.metrics,
        STUDY.summary,
        directory(STUDY.tables),
    log:
        STUDY.log("evaluate"),
    benchmark:
        STUDY.benchmark("evaluate")
    threads: 1
    resources:
        mem_mb=memory(800, 8),
        runtime=30,
    params:
        **params_of("evaluate"),
    message:
        "{wildcards.study}: scoring and comparing the models"
    shell:
        RUN
