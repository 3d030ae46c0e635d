#!/usr/bin/env bash
# Runs the quick config on a one-node SLURM on loopback, and compares its predictions with a local run's.
# It needs root and Debian's slurm-wlm and munge:  sudo uv run tests/cluster/run_on_slurm.sh
set -euo pipefail
base=$(mktemp -d)
chmod 755 "$base"
mkdir "$base"/{bin,state,spool,cluster,local}
trap 'scancel --user="$(id -un)" || true; kill $(cat "$base"/*.pid) || true' EXIT

mungekey --create --keyfile="$base/munge.key"
munged --force --key-file="$base/munge.key" --socket="$base/munge.socket" --pid-file="$base/munge.pid" \
  --log-file="$base/munge.log" --seed-file="$base/munge.seed"
export SLURM_CONF=$base/slurm.conf
host=$(hostname -s)
cat >"$SLURM_CONF" <<CONF
ClusterName=ekthesi
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$base/munge.socket
StateSaveLocation=$base/state
SlurmdSpoolDir=$base/spool
SlurmctldPidFile=$base/slurmctld.pid
SlurmdPidFile=$base/slurmd.pid
SlurmctldLogFile=$base/slurmctld.log
SlurmdLogFile=$base/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=86400
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=16000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
# The executor clears SLURM_* variables inside a job, and srun would not find this configuration.
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$base/bin/srun"
chmod +x "$base/bin/srun"
export PATH=$base/bin:$PATH
slurmctld
slurmd
timeout 60 sh -c 'until sinfo --noheader --format=%t | grep -qx idle; do sleep 1; done'

# This SLURM keeps no accounts, so the executor asks squeue rather than sacct.
(cd "$base/cluster" && ekthesi run --configfile config/quick.yaml --workflow-profile profiles/slurm --cores "$(nproc)" \
  --slurm-status-command squeue --slurm-no-account --slurm-init-seconds-before-status-checks 2 \
  --seconds-between-status-checks 2)
submitted=$(squeue --noheader --states=CD | wc -l)
test "$submitted" -gt 20
test -s "$base/cluster/results/report/report.el.pdf"

cd "$base/cluster"
predictions=(results/*/predictions/*.csv)
cd "$base/local"
ekthesi run "${predictions[@]}" --configfile config/quick.yaml
for file in "${predictions[@]}"; do cmp "$file" "$base/cluster/$file"; done
echo "$submitted jobs ran on SLURM, and all ${#predictions[@]} prediction files match the local run."
