#!/usr/bin/env bash
# Rebuilds results/, and the table in docs/speed.md. Run it on an idle Linux machine.
#
#   scripts/results.sh [studies|speed]
#
# It needs Python 3 with venv, and installs OpenSpiel under target/.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --locked --bin oddsmith --bench peers --bench studies
PATH=$PWD/target/release:$PATH
runs=$(mktemp -d)
trap 'rm -rf "$runs"' EXIT

# study NAME TABLE 'CHART TITLE|…' COMMAND…
study() {
    local name=$1 table=$2 titles
    IFS='|' read -ra titles <<<"$3"
    oddsmith "${@:4}" --seed 1 --quiet --out "$runs/$name" >/dev/null
    cp "$runs/$name/$table.csv" "results/$name.csv"
    scripts/chart.py "$runs/$name/report.html" "${titles[@]}" >"results/$name.svg"
}

studies() {
    study first-win distributions 'Rounds to the first win' compare bingo --games 2M \
        --variant '100 of 9×10: players=100 rows=9 columns=10' --variant '1,000 of 9×10: players=1000 rows=9 columns=10'
    sed -i 's/\bbaseline\b/5 of 5×5/' results/first-win.{csv,svg}
    study players-needed tune 'Players needed' tune bingo --games 2M \
        --vary rows=2..8 --vary columns=2..7 --vary players=1..500 --target 'P(rounds<=40)>=0.9'
    study unique-lines summary 'Games with winners > 1' sweep bingo --preset 75-ball \
        --vary players=100..1300:200 --vary unique=lines,none --show 'P(winners>1)'
    study hall-turnout summary 'Seasons that make a profit|Reserve that covers 19 seasons of 20' sweep hall --config tests/data/hall.toml \
        --vary players=50..80:2 --show 'P(season_profit>0)' --show 'p95(reserve)'
    study penalties summary 'Cards in a penalty stack (mean)|Requests overridden' sweep shed --vary players=2..8 --vary decks=1..3 --games 500k
    study house-rules compare 'What changes with no stacking|What changes with no overrides|Wins by player' \
        compare shed --players 4 --bots greedy --variant 'no stacking: stacking=none' \
        --variant 'no overrides: overrides=false' --variant 'player 1 hoarding: bots=hoarder,greedy*'
    study uno-rules compare "Turns in a game (mean)|The starter's share of the wins" compare shed --preset uno --vary players=2,4,6 \
        --variant 'stacking: stacking=upward' --variant 'several of a number: multiples=plain' \
        --variant 'drawing until one plays: draw-limit=unlimited' --variant 'jumping in: jump-in=true' \
        --variant 'seven and zero: cards.7.hands=swap cards.0.hands=rotate' --variant 'any +4: cards.wild4.restricted=false'
    study uno-cards card_power 'What each card is worth' shed --preset uno --per-card --games 10M
    study skill summary 'Wins by player 1' sweep shed --players 2 --games 8k --show 'P(winner_player=1)' \
        --vary preset=classic,crazy-eights,mau-mau,switch,uno,pesten --vary 'bots=[random],[greedy,random],[search,random]'
}

speed() {
    [ -x target/venv/bin/pip ] || python3 -m venv target/venv
    target/venv/bin/pip install --quiet open_spiel==2.0.2
    {
        cargo bench --locked --bench peers --quiet
        target/venv/bin/python scripts/openspiel.py
        cargo bench --locked --bench studies --quiet
        oddsmith bench --seconds 1 --csv --quiet | sed -E '1d; s/,(sets|games),/,\1,naive,/'
    } >"$runs/speed.csv"
    mv "$runs/speed.csv" results/
    cpu() { grep -m1 "^$1\s*:" /proc/cpuinfo | sed 's/.*: //'; }
    vectors=$(cpu flags | grep -ow 'avx2\|avx512bw\|sse4_2' | tr '\n' ' ')
    echo "$(cpu 'model name') (family $(cpu 'cpu family'), model $(cpu model); ${vectors% }) at $(cpu 'cpu MHz' | cut -d. -f1) MHz," \
        "$(nproc) cores; $(rustc --version | cut -d' ' -f1,2), the default release build." >results/hardware.txt
    scripts/speed_table.py
}

case ${1:-all} in
    studies | speed) "$1" ;;
    all) studies; speed ;;
    *) echo "usage: $0 [studies|speed]" >&2; exit 2 ;;
esac
