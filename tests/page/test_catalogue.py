"""All text for people is in the catalogue, and all of the catalogue is in use."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "client_demo" / "page"
CATALOGUE = PAGE / "text" / "en.js"

QUOTED = re.compile(r'"((?:[^"\\\n]|\\.)*)"|`((?:[^`\\]|\\.)*)`')
CAPITALISED = re.compile(r"(?<![\w.-])[A-Z][a-z]+\b(?![-(.]\w)")
FOR_PROGRAMS = re.compile(
    # Keys of the keyboard, the product's name and typefaces.
    r"Enter|Escape|Backspace|Delete|Home|End|Tab|Holecard|Segoe|Georgia|Times|Roman|Helvetica|Arial"
)


def words_in(code):
    strings = [plain or template for plain, template in QUOTED.findall(code)]
    return [text for text in strings if CAPITALISED.search(FOR_PROGRAMS.sub("", text))]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Each module's code, without its comments."""
    out = tmp_path_factory.mktemp("page")
    files = [file for file in PAGE.rglob("*.js") if file.parent != CATALOGUE.parent]
    options = ["--minify-whitespace", "--charset=utf8", f"--outdir={out}"]
    subprocess.run([ROOT / "node_modules/.bin/esbuild", *files, *options], check=True)
    names = [file.relative_to(PAGE).as_posix() for file in files]
    return {name: (out / name).read_text("utf-8") for name in names}


def test_a_sentence_is_told_from_a_name_in_the_code():
    code = 'el("p",{class:"room news"},t("room.closed"),"Try again",`${name} won. Well done`)'
    assert words_in(code) == ["Try again", "${name} won. Well done"]


def test_no_module_has_text_of_its_own(sources):
    assert not {file: words for file, code in sources.items() if (words := words_in(code))}


def test_every_entry_is_used(sources):
    code = "".join(sources.values())
    families = tuple(re.findall(r"`([a-z]\w*\.[\w.]*)\$\{", code))
    entries = CATALOGUE.read_text("utf-8")
    keys = re.findall(r'^  "([\w.:+-]+)":', entries, re.MULTILINE)
    assert keys
    assert not [key for key in keys if f'"{key}"' not in code and not key.startswith(families)]
