#!/usr/bin/env bash
# Builds this system's downloads in target/dist/: the wheel, the page, and an archive with those and the program.
#
# It needs Python 3 with venv, and installs its build tools under target/. On Windows, run it in Git Bash.
set -euo pipefail
cd "$(dirname "$0")/.."

# The oldest C library that the Linux downloads run with: that of RHEL 8, Debian 10 and most clusters.
glibc=2.28

python=$(command -v python3 || command -v python)
system=$(rustc --print host-tuple)
name=oddsmith-$(cargo pkgid --package oddsmith | sed 's/.*[#@]//')-$system
case $system in
    *windows*) program=oddsmith.exe scripts=Scripts format=zip ;;
    *) program=oddsmith scripts=bin format=gztar ;;
esac

"$python" -m venv target/release-tools
PATH=$PWD/target/release-tools/$scripts:$PATH
pip install --quiet maturin==1.17.0
rm -rf target/dist
mkdir -p "target/dist/$name"

if [[ $system == *linux-gnu ]]; then
    # Zig's linker binds to the symbols of an older C library than this machine has.
    pip install --quiet ziglang==0.16.0 cargo-zigbuild==0.24.1
    maturin build --release --target "$system" --zig --compatibility "manylinux_${glibc/./_}" --out target/dist
    cargo zigbuild --release --locked --target "$system.$glibc"
    newest=$(objdump -T "target/$system/release/$program" | grep -o 'GLIBC_[0-9.]*' | cut -d_ -f2 | sort -V | tail -1)
    if [ "$(printf '%s\n' "$newest" "$glibc" | sort -V | tail -1)" != "$glibc" ]; then
        echo "the program needs glibc $newest, and must run with $glibc" >&2
        exit 1
    fi
else
    maturin build --release --target "$system" --out target/dist
    cargo build --release --locked --target "$system"
fi
scripts/page.sh
cp target/page/oddsmith.html target/dist/
cp -r "target/$system/release/$program" target/dist/*.whl target/dist/oddsmith.html README.md docs results "target/dist/$name/"

cd target/dist
"$python" -c 'import shutil, sys; shutil.make_archive(sys.argv[1], sys.argv[2], ".", sys.argv[1])' "$name" "$format"
rm -r "$name"
ls
