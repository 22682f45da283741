#!/usr/bin/env bash
# Builds target/page/oddsmith.html: the workbench as one file, with the engine inside as WebAssembly.
#
# It needs Python 3, and has rustup add the WebAssembly target if that is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target

# The page uses the same versions of the dependencies as the program.
cp Cargo.lock bindings/web/
# The kernels keep more on the stack than the default of 1 MB allows.
RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+simd128 -C link-arg=-zstack-size=$((8 << 20))" \
    cargo build --release --manifest-path bindings/web/Cargo.toml --target $target --target-dir target/wasm

mkdir -p target/page
"$(command -v python3 || command -v python)" scripts/one_page.py target/wasm/$target/release/oddsmith_web.wasm >target/page/oddsmith.html
echo target/page/oddsmith.html
