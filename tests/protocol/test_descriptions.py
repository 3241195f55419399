"""What is generated from the models agrees with them."""

import json
import os
import re
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest

from holecard_protocol.asyncapi import asyncapi_document
from holecard_protocol.commands import Command
from holecard_protocol.messages import ServerMessage
from holecard_protocol.parsing import models_by_type
from holecard_protocol.replies import reply_model
from scripts.codegen import reference

ROOT = Path(__file__).parents[2]
COMMANDS = models_by_type(Command)


def test_every_reference_in_the_asyncapi_document_resolves():
    document = asyncapi_document()
    paths = set(re.findall(r'"\$ref": "#/(.*?)"', json.dumps(document)))
    assert "components/schemas/TableView" in paths
    for path in paths:
        assert reduce(dict.get, path.split("/"), document), path


def test_every_message_belongs_to_an_operation():
    operations = json.dumps(asyncapi_document()["operations"])
    named = set(re.findall(r"/messages/(\w+)", operations))
    assert named == {*COMMANDS, *models_by_type(ServerMessage)}


def test_a_schema_requires_the_type():
    schema = asyncapi_document()["components"]["schemas"]["Deal"]
    assert schema["required"] == ["type", "id", "round"]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_docstring_names_the_true_reply(name):
    stated = re.findall(r"Reply: `(\w+)`", COMMANDS[name].__doc__) or ["ok"]
    assert stated == [reply_model(COMMANDS[name]).model_fields["type"].default]


def test_each_link_in_the_reference_leads_to_one_heading():
    page = reference.page()
    anchors = [title.lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", page)]
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r"\]\(#(.*?)\)", page)) <= set(anchors)


def test_the_drift_check_fails_on_an_edited_file(tmp_path):
    def generate(*arguments):
        command = [sys.executable, "-m", "scripts.codegen", *arguments]
        env = {"PYTHONPATH": str(ROOT), "PATH": os.environ["PATH"]}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    generate()
    assert generate("--check").returncode == 0
    (tmp_path / "docs/protocol-reference.md").write_text("edited")
    drift = generate("--check")
    assert drift.returncode == 1
    assert "docs/protocol-reference.md is out of date" in drift.stderr
