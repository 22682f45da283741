#!/usr/bin/env bash
# Checks that the library builds for WebAssembly without warnings, and gives the native program's answers there.
#
# Usage: scripts/wasm.sh [PROGRAM]
# PROGRAM is the native oddsmith. By default it is target/debug/oddsmith, which `cargo test` and `cargo build` make.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
program=${1:-$root/target/debug/oddsmith}
if [ ! -x "$program" ]; then
    echo "There is no program at $program. Run \`cargo build\` first, or give the path of oddsmith." >&2
    exit 1
fi
program=$(realpath "$program")
cd "$root"

target=wasm32-unknown-unknown
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target

# The test's crate uses the same versions of the dependencies as the program.
cp Cargo.lock tests/wasm/
manifest=(--manifest-path tests/wasm/Cargo.toml)
build=("${manifest[@]}" --target $target --target-dir target/wasm)
cargo fmt --check "${manifest[@]}"
RUSTFLAGS="-D warnings" cargo check "${build[@]}"
# Unoptimised vector code needs a far larger stack than the default of 1 MB.
RUSTFLAGS="-D warnings -C target-feature=+simd128 -C link-arg=-zstack-size=$((64 << 20))" cargo build "${build[@]}"

ODDSMITH=$program ODDSMITH_WASM=$root/target/wasm/$target/debug/oddsmith_wasm_test.wasm \
    node --test tests/wasm/answers.test.js
