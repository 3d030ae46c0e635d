rule figures:
    """Draw a study's figures in one language."""
    input:
        STUDY.summary,
        changes("figures"),
    output:
        update(directory(STUDY.figures("{lang}"))),
    log:
        STUDY.log("figures.{lang}"),
    benchmark:
        STUDY.benchmark("figures.{lang}")
    priority: 1
    threads: 1
    resources:
        mem_mb=800,
        runtime=15,
    params:
        orders=script("figures"),
    message:
        "{wildcards.study}: drawing the figures ({wildcards.lang})"
    shell:
        RUN


rule html:
    """Write the report in one language, as one self-contained page."""
    input:
        every_study,
        changes("html"),
    output:
        REPORT.page("{lang}", "html"),
    log:
        REPORT.log("html.{lang}"),
    benchmark:
        REPORT.benchmark("html.{lang}")
    priority: 1
    threads: 1
    resources:
        mem_mb=800,
        runtime=15,
    params:
        orders=script("html"),
    message:
        "Writing {output}"
    shell:
        RUN


rule pdf:
    """Typeset that page on A4."""
    input:
        REPORT.page("{lang}", "html"),
        changes("pdf"),
    output:
        REPORT.page("{lang}", "pdf"),
    log:
        REPORT.log("pdf.{lang}"),
    benchmark:
        REPORT.benchmark("pdf.{lang}")
    priority: 1
    threads: 1
    resources:
        mem_mb=1500,
        runtime=15,
    params:
        orders=script("pdf"),
    message:
        "Typesetting {output}"
    shell:
        RUN


rule thesis_parts:
    """Write one language's figures as PDF and PNG, its tables as LaTeX and a workbook, and a .bib."""
    input:
        every_study,
        changes("thesis"),
    output:
        update(directory(REPORT.thesis("{lang}"))),
    log:
        REPORT.log("thesis.{lang}"),
    benchmark:
        REPORT.benchmark("thesis.{lang}")
    threads: 1
    resources:
        mem_mb=1000,
        runtime=15,
    params:
        orders=script("thesis"),
    message:
        "Writing {output}"
    shell:
        RUN
