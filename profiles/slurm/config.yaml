# snakemake --workflow-profile profiles/slurm; see docs/cluster.md.
executor: slurm
jobs: 50
cores: 8 # the most threads that one job asks for
latency-wait: 60
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy
nolock: true # the results folder has a lock of its own
