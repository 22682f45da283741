#!/usr/bin/env bash
# Submits a run as a Slurm job array, and a job that merges the shards once all have succeeded.
#
#   scripts/slurm.sh SHARDS OUT COMMAND…
#   CPUS=16 scripts/slurm.sh 40 out/big sweep shed --vary players=2..8 --games 1G --seed 1
#
# The nodes need oddsmith on their PATH, and this working folder on a shared disk. CPUS is the cores for
# each shard; sbatch takes the rest from SBATCH_PARTITION, SBATCH_TIMELIMIT and so on.
# If shards run out of time, submit it again: they go on from what they saved, in OUT.shards.
set -euo pipefail

if [ $# -lt 3 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS OUT COMMAND… (the command needs --seed)" >&2
    exit 2
fi
shards=$1 out=${2%/}
shift 2

# --force replaces both the shards and the merged run.
command=() start=--resume force=
for word; do
    if [ "$word" = --force ]; then start=--force force=--force; else command+=("$word"); fi
done
if [ -z "$force" ] && [ -e "$out/run.toml" ]; then
    echo "$out already holds a run; choose another folder, or give --force to replace it" >&2
    exit 2
fi
mkdir -p "$out.shards"

# The jobs read their scripts from standard input, and get every word of ours as an argument.
array=$(sbatch --parsable --job-name oddsmith --array "1-$shards" --cpus-per-task "${CPUS:-1}" \
    --output "$out.shards/%a.log" /dev/stdin "$shards" "$out" "${command[@]}" "$start" <<'JOB'
#!/usr/bin/env bash
exec oddsmith "${@:3}" --shard "$SLURM_ARRAY_TASK_ID/$1" --out "$2.shards/$SLURM_ARRAY_TASK_ID" \
    --threads "$SLURM_CPUS_PER_TASK" --quiet
JOB
)
merge=$(sbatch --parsable --job-name oddsmith-merge --dependency "afterok:${array%%;*}" --kill-on-invalid-dep yes \
    --output "$out.shards/merge.log" /dev/stdin "$shards" "$out" $force <<'JOB'
#!/usr/bin/env bash
folders=()
for shard in $(seq "$1"); do folders+=("$2.shards/$shard"); done
exec oddsmith merge "${folders[@]}" --out "$2" "${@:3}"
JOB
)
echo "Submitted the shards as job $array, and the merge into $out as job $merge."
