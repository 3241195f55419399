"""All text for people is in the catalogue, and all of the catalogue is in use."""

import re
import subprocess
from pathlib import Path

import pytest

from scripts.codegen import languages

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "client_demo" / "page"
CATALOGUES = languages.catalogues()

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
    data = {*CATALOGUES, "refusals", "languages"}
    files = [
        file
        for file in PAGE.rglob("*.js")
        if not (file.parent == languages.TEXT and file.stem in data)
    ]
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
    # The generator and the server read these.
    families += ("language.name", "tooOld.")
    keys = list(CATALOGUES["en"])
    assert not [key for key in keys if f'"{key}"' not in code and not key.startswith(families)]


def test_only_the_formats_write_a_number_or_a_date_for_people(sources):
    by_itself = re.compile(r"toLocale\w+|Intl\.\w+|toFixed|\$\$\{")
    # These round pixels for a style.
    drawing = ("table/scene/", "table/layout/", "screens/tournament/broadcast-scenes.js")
    found = {
        (file, call)
        for file, code in sources.items()
        for call in by_itself.findall(code)
        if file != "text/formats.js" and not (call == "toFixed" and file.startswith(drawing))
    }
    assert not found
