import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from scripts.codegen import bundle, languages, reference, refusals, typescript

_SERVED = Path("client_demo/holecard_client/static")


def _generated() -> Iterator[tuple[Path, str]]:
    """In order, since each may take in the files before it."""
    yield Path("docs/protocol-reference.md"), reference.page()
    yield bundle.SOURCES / "core/protocol.d.ts", typescript.declarations()
    yield bundle.SOURCES / "text/refusals.js", refusals.catalogue()
    catalogues = languages.completed(languages.catalogues())
    yield bundle.SOURCES / "text/languages.js", languages.index(catalogues)
    for code, catalogue in catalogues.items():
        yield _SERVED / f"{code}.json", languages.as_served(catalogue)
    for name, text in bundle.files().items():
        yield _SERVED / name, text


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/generate", description="Write the files that come from other files."
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and fail on drift")
    check_only = parser.parse_args().check

    drifted = []
    for path, text in _generated():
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
