cores: all
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy # the default solver costs more time than it saves on so few jobs
nolock: true # the results folder has a lock of its own
