#!/usr/bin/env bash
# Lints the code for Windows and macOS, and runs the tests of seeded output on ARM under emulation.
#
#   scripts/other_systems.sh [windows|macos|arm]…
#
# It needs micromamba, and Debian's qemu-user and gcc-aarch64-linux-gnu. Rust and its standard libraries
# for the other systems come from conda-forge, and are installed under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

toolchain=$PWD/target/other-systems/toolchain
[ -x "$toolchain/bin/cargo" ] || micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
    {rust,rust-std-{x86_64-pc-windows-msvc,aarch64-unknown-linux-gnu,aarch64-apple-darwin}}=1.94.0
export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=target/other-systems

lint() { cargo clippy --locked --target "$1" -- -D warnings; }

arm() {
    # The tests themselves run here, and start the ARM program in place of their own.
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc cargo build --locked --target aarch64-unknown-linux-gnu
    local folder=$PWD/$CARGO_TARGET_DIR/emulated
    mkdir -p "$folder"
    printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu "%s" "$@"\n' \
        "$PWD/$CARGO_TARGET_DIR/aarch64-unknown-linux-gnu/debug/oddsmith" >"$folder/oddsmith"
    chmod +x "$folder/oddsmith"
    PATH=${PATH#*:} CARGO_TARGET_DIR=target ODDSMITH_UNDER_TEST=$folder/oddsmith \
        cargo test --locked --test all -- is_pinned change_nothing folders_of_format_1
}

[ $# -gt 0 ] || set -- windows macos arm
for system; do
    case $system in
        windows) lint x86_64-pc-windows-msvc ;;
        macos) lint aarch64-apple-darwin ;;
        arm) arm ;;
        *) echo "usage: $0 [windows|macos|arm]…" >&2; exit 2 ;;
    esac
done
