rule train:
    """Train one model: its search, its folds, each seed and its learning curve."""
    input:
        DATASET,
        what_the_model_reads,
        made_checkpoint,
        changes("train"),
    output:
        STUDY.model("{model}"),
        STUDY.record("{model}"),
        STUDY.runs("{model}"),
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
        orders=script("train"),
    message:
        "{wildcards.study}: training {wildcards.model}"
    shell:
        RUN


# A rule of their own lets a cluster give neural models a GPU, and lets these long jobs start first.
# The two rules must not overlap: a cluster job sees only its own rule, and would remake its inputs with it.
rule train_neural:
    """The same for a model that needs TensorFlow."""
    input:
        DATASET,
        what_the_model_reads,
        made_checkpoint,
        changes("train"),
    output:
        STUDY.model("{model}"),
        STUDY.record("{model}"),
        STUDY.runs("{model}"),
    log:
        STUDY.log("train.{model}"),
    benchmark:
        STUDY.benchmark("train.{model}")
    wildcard_constraints:
        model=one_of(NEURAL),
    priority: 2
    threads: neural_threads
    resources:
        mem_mb=neural_memory,
        runtime=720,
    params:
        orders=script("train"),
    message:
        "{wildcards.study}: training {wildcards.model}"
    shell:
        RUN_NEURAL


rule search_neural:
    """Try an encoder's variants on dev."""
    input:
        DATASET,
        what_the_model_reads,
        made_checkpoint,
        changes("encoder_search"),
    output:
        STUDY.experiment("search_{model}"),
    log:
        STUDY.log("experiment.search_{model}"),
    benchmark:
        STUDY.benchmark("experiment.search_{model}")
    priority: 1
    threads: neural_threads
    resources:
        mem_mb=ENCODER_MB,
        runtime=720,
    params:
        orders=script("encoder_search"),
    message:
        "{wildcards.study}: trying variants of {wildcards.model}"
    shell:
        RUN_NEURAL


rule predictions:
    """Write a model's answer and probabilities for every row."""
    input:
        DATASET,
        STUDY.runs("{model}"),
        changes("predictions"),
    output:
        STUDY.predictions("{model}"),
    log:
        STUDY.log("predictions.{model}"),
    benchmark:
        STUDY.benchmark("predictions.{model}")
    threads: 1
    resources:
        mem_mb=memory(500, 8),
        runtime=15,
    params:
        orders=script("predictions"),
    message:
        "{wildcards.study}: predictions of {wildcards.model}"
    shell:
        RUN


rule submission:
    """Write a model's chosen ending for each test story."""
    input:
        DATASET,
        STUDY.runs("{model}"),
        changes("submission"),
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
        orders=script("submission"),
    message:
        "{wildcards.study}: submission file of {wildcards.model}"
    shell:
        RUN
