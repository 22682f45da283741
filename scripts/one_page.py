#!/usr/bin/env python3
"""Prints the workbench as one HTML file, with its styles, its scripts and a WebAssembly module inside.

    scripts/one_page.py MODULE.wasm > oddsmith.html
"""

import base64
import gzip
import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = ROOT / "crates/serve/src/pages"
WEB = ROOT / "bindings/web"


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def as_address(module: Path) -> str:
    """A module as a data: address. Such a module has no folder, so it imports the others by their bare names."""
    source = re.sub(r'from "[./]+([\w-]+\.js)"', r'from "\1"', text_of(module))
    return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()


def main(wasm: str) -> None:
    # The engine that runs in the page comes last, and so replaces the one that asks a server.
    modules = [PAGES / "dom.js", *sorted((PAGES / "workbench").glob("*.js")), WEB / "engine.js"]
    import_map = json.dumps({"imports": {module.name: as_address(module) for module in modules}})
    packed = base64.b64encode(gzip.compress(Path(wasm).read_bytes(), mtime=0)).decode()
    page = text_of(PAGES / "workbench/index.html")
    page = re.sub(r'<link rel="stylesheet" href="/pages/(.*?)">', lambda link: f"<style>{text_of(PAGES / link[1])}</style>", page)
    page = re.sub(r'<script type="module" src=.*?</script>', "", page)
    page += f'<script id="worker" type="text/plain">{text_of(WEB / "worker.js")}</script>\n'
    page += f'<script id="wasm" type="text/plain">{packed}</script>\n'
    page += f'<script type="importmap">{import_map}</script>\n<script type="module">import "main.js";</script>\n'
    sys.stdout.buffer.write(page.encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
