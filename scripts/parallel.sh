#!/usr/bin/env bash
# Plays a run in shards with GNU parallel, and merges them.
#
#   scripts/parallel.sh SHARDS OUT COMMAND…
#   scripts/parallel.sh 8 out/big sweep shed --vary players=2..8 --games 100M --seed 1
#
# For many hosts, list them in a file, one a line, and set HOSTS to its path. Each needs the same
# oddsmith on its PATH, and this working folder at the same path on a shared disk.
# After an interruption, run it again: the shards go on from what they saved, in OUT.shards.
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

if [ -n "${HOSTS:-}" ]; then
    # One shard at a time on each host, on all its cores.
    where=(--sshloginfile "$HOSTS" --workdir "$PWD" --jobs 1)
else
    where=(--jobs 100%)
    command+=(--threads 1)
fi

# The command's own braces must not be taken for parallel's, so its placeholders are renamed.
seq "$shards" | parallel --will-cite --halt soon,fail=1 --quote -I @shard@ \
    --extensionreplace @1@ --basenamereplace @2@ --dirnamereplace @3@ --basenameextensionreplace @4@ \
    --seqreplace @5@ --slotreplace @6@ --parens '@((@@))@' "${where[@]}" \
    oddsmith "${command[@]}" --shard "@shard@/$shards" --out "$out.shards/@shard@" "$start" --quiet >/dev/null

folders=()
for shard in $(seq "$shards"); do folders+=("$out.shards/$shard"); done
oddsmith merge "${folders[@]}" --out "$out" $force
