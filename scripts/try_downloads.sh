#!/usr/bin/env bash
# Unpacks the archive and installs the wheel from a folder of downloads, away from the checkout, and gets an answer from each.
#
#     scripts/try_downloads.sh [FOLDER]      # by default target/dist
set -euo pipefail
downloads=$(cd "${1:-$(dirname "$0")/../target/dist}" && pwd)
python=$(command -v python3 || command -v python)
desk=$(mktemp -d)
trap 'cd / && rm -rf "$desk"' EXIT
cd "$desk"

# The README's first question. A seed gives the same answer on every system.
answers() {
    "$@" tune bingo --vary players=1..500 --target 'P(rounds<=40)>=0.9' --seed 1 --out run --force >answer.txt
    grep 'You need 31 players' answer.txt
}

for archive in "$downloads"/oddsmith-*.tar.gz "$downloads"/oddsmith-*.zip; do
    [ ! -e "$archive" ] || "$python" -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1])' "$archive"
done
answers oddsmith-*/oddsmith

"$python" -m venv environment
PATH=$desk/environment/bin:$desk/environment/Scripts:$PATH
pip install --quiet "$downloads"/*.whl
answers oddsmith
python -c 'import oddsmith; print(oddsmith.load("run").summary.tail(1))'
