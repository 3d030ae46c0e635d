rule figures:
    """Draw a study's figures in one language."""
    input:
        inputs_of("figures"),
    output:
        directory(STUDY.figures("{lang}")),
    log:
        STUDY.log("figures.{lang}"),
    benchmark:
        STUDY.benchmark("figures.{lang}")
    threads: 1
    resources:
        mem_mb=800,
        runtime=15,
    params:
        **params_of("figures"),
    message:
        "{wildcards.study}: drawing the figures ({wildcards.lang})"
    shell:
        RUN


rule html:
    """Write the report in one language, as one self-contained page."""
    input:
        inputs_of("html"),
    output:
        REPORT.page("{lang}", "html"),
    log:
        REPORT.log("html.{lang}"),
    benchmark:
        REPORT.benchmark("html.{lang}")
    threads: 1
    resources:
        mem_mb=800,
        runtime=15,
    params:
        **params_of("html"),
    message:
        "Writing {output}"
    shell:
        RUN


rule pdf:
    """Typeset that page on A4."""
    input:
        inputs_of("pdf"),
    output:
        REPORT.page("{lang}", "pdf"),
    log:
        REPORT.log("pdf.{lang}"),
    benchmark:
        REPORT.benchmark("pdf.{lang}")
    threads: 1
    resources:
        mem_mb=1500,
        runtime=15,
    params:
        **params_of("pdf"),
    message:
        "Typesetting {output}"
    shell:
        RUN
