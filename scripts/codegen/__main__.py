import argparse
import sys
from pathlib import Path

from scripts.codegen import bundle, reference, refusals, typescript

_SERVED = Path("client_demo/holecard_client/static")
# In order, since the bundle takes in the files before it.
_FILES = {
    Path("docs/protocol-reference.md"): reference.page,
    bundle.SOURCES / "core/protocol.d.ts": typescript.declarations,
    bundle.SOURCES / "text/refusals.js": refusals.catalogue,
    _SERVED / "app.js": bundle.script,
    _SERVED / "app.css": bundle.styles,
    _SERVED / "browser-floor.js": bundle.browser_floor,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/generate", description="Write the files that come from other files."
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and fail on drift")
    check_only = parser.parse_args().check

    drifted = []
    for path, generate in _FILES.items():
        text = generate()
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if check_only:
            drifted.append(f"{path} is out of date. Run scripts/generate.")
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"Wrote {path}")
    if drifted:
        sys.exit("\n".join(drifted))


main()
