#!/usr/bin/env bash
# Starts a Slurm of four nodes with eight made-up GPUs each in the current folder, and then runs the script that it is given.
# Its database has no password and its daemons listen on every address, so it must be the first process of new network and
# process namespaces. The daemons then end with it.
set -euo pipefail
[[ $$ == 1 && $(ip -oneline link show up | wc -l) == 0 ]] || {
  echo "Run this under: unshare --net --pid --fork --kill-child --mount-proc" >&2
  exit 2
}

retry() {
  for _ in {1..240}; do
    "$@" >/dev/null 2>&1 && return
    sleep 0.25
  done
  tail -n 20 "$home"/*.log >&2
  echo "Gave up on: $*" >&2
  return 1
}

all_nodes_idle() { [[ $(sinfo --noheader --states=idle --format=%D) == 4 ]]; }

# Name lookups fail on a machine whose only address is 127.0.0.1.
ip link set lo up
ip address add 127.0.0.2/8 dev lo

home=$PWD/slurm
mkdir -p "$home"/{controller,database,node{1..4}}
touch "$home"/card{0..7}
export SLURM_CONF=$home/slurm.conf TZ=UTC

cat >"$SLURM_CONF" <<END
ClusterName=small
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge
StateSaveLocation=$home/controller
SlurmctldPidFile=$home/controller.pid
SlurmctldLogFile=$home/controller.log
SlurmdSpoolDir=$home/%n
SlurmdPidFile=$home/%n.pid
SlurmdLogFile=$home/%n.log
SlurmdParameters=config_overrides
ProctrackType=proctrack/pgid
MailProg=/bin/true

AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePass=$home/munge
AccountingStorageTRES=gres/gpu
AccountingStorageEnforce=limits

SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerType=sched/backfill
SchedulerParameters=bf_window=30,bf_max_job_test=200,bf_interval=1,bf_resolution=1,sched_interval=1,batch_sched_delay=0
PriorityType=priority/multifactor
PriorityWeightAge=2000
PriorityMaxAge=2-0
PriorityWeightQOS=500

GresTypes=gpu
NodeName=node[1-4] NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=[17001-17004] CPUs=16 Gres=gpu:8
PartitionName=train Nodes=ALL Default=YES
PartitionName=narrow Nodes=node[1-2]
END
echo "Name=gpu File=$home/card[0-7]" >"$home/gres.conf"
echo "CgroupPlugin=cgroup/v1" >"$home/cgroup.conf"
install --mode=600 /dev/stdin "$home/slurmdbd.conf" <<END
DbdHost=localhost
SlurmUser=root
AuthInfo=socket=$home/munge
PidFile=$home/accounting.pid
LogFile=$home/accounting.log
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StorageUser=root
END

mungekey --create --keyfile="$home/munge.key"
# It would refuse a socket under a test's private folder.
munged --force --socket="$home/munge" --key-file="$home/munge.key" --pid-file="$home/munge.pid" \
  --log-file="$home/munge.log" --seed-file="$home/munge.seed"

database=(--no-defaults --user=root --datadir="$home/database")
mariadb-install-db "${database[@]}" --auth-root-authentication-method=normal >"$home/database.log" 2>&1
mariadbd "${database[@]}" --bind-address=127.0.0.1 --socket="$home/sql" --pid-file="$home/database.pid" >>"$home/database.log" 2>&1 &
retry mariadb-admin --no-defaults --socket="$home/sql" ping

slurmdbd
retry sacctmgr show cluster
sacctmgr --immediate add cluster small >/dev/null
sacctmgr --immediate add account team0,team1,team2 >/dev/null
sacctmgr --immediate add user root account=team0,team1,team2 >/dev/null
sacctmgr --immediate add user daemon account=team0 >/dev/null
sacctmgr --immediate modify qos normal set MaxJobsPerUser=6 >/dev/null
slurmctld
for node in node{1..4}; do
  slurmd -N "$node"
done
retry all_nodes_idle

bash -euo pipefail "$1"
