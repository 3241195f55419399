import argparse
import sys
from pathlib import Path

from scripts.codegen import reference, typescript

_FILES = {
    Path("client_demo/holecard_client/static/core/protocol.d.ts"): typescript.declarations,
    Path("docs/protocol-reference.md"): reference.page,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/generate", description="Write the files that come from the protocol's models."
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and fail on drift")
    check_only = parser.parse_args().check

    drifted = []
    for path, generate in _FILES.items():
        text = generate()
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if check_only:
            drifted.append(f"{path} differs from the models. Run scripts/generate.")
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"Wrote {path}")
    if drifted:
        sys.exit("\n".join(drifted))


main()
