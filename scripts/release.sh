#!/usr/bin/env bash
# Builds this system's downloads in target/dist/: the wheel, the page, and an archive with those and the program.
#
# It needs Python 3 with venv, and installs maturin under target/. On Windows, run it in Git Bash.
set -euo pipefail
cd "$(dirname "$0")/.."

python=$(command -v python3 || command -v python)
system=$(rustc --print host-tuple)
name=oddsmith-$(cargo pkgid --package oddsmith | sed 's/.*[#@]//')-$system
case $system in
    *windows*) program=oddsmith.exe tools=Scripts format=zip ;;
    *) program=oddsmith tools=bin format=gztar ;;
esac

"$python" -m venv target/maturin
"target/maturin/$tools/pip" install --quiet maturin==1.17.0
rm -rf target/dist
mkdir -p "target/dist/$name"

"target/maturin/$tools/maturin" build --release --out target/dist
cargo build --release --locked
scripts/page.sh
cp target/page/oddsmith.html target/dist/
cp -r "target/release/$program" target/dist/*.whl target/dist/oddsmith.html README.md docs results "target/dist/$name/"

cd target/dist
"$python" -c 'import shutil, sys; shutil.make_archive(sys.argv[1], sys.argv[2], ".", sys.argv[1])' "$name" "$format"
rm -r "$name"
ls
