"""Imports run one way: switzergame_site, game, quiz. The engine stands alone."""

import ast
import json
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

from tests.servers import ROOT, Server

# From the bottom up: each imports only those before it.
QUIZ_LAYERS = [
    "text",
    "file_locks",
    "secret_files",
    "extensions",
    "cards",
    "packs",
    "models",
    "editorial",
    "machine",
    "live",
    "feedback",
    "web",
    "formats",
    "importing",
    "exporting",
    "printing",
    "views",
    "offline",
    "website",
    "upload",
    "online",
    "api",
    "desk_frame",
    "admin",
    "templatetags",
    "migrations",
    "urls",
    "apps",
]


@cache
def imports(folder):
    """Each (file, absolute dotted name) that is imported under the folder, in functions too."""
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        file = path.relative_to(ROOT)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found |= {(str(file), alias.name) for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), ".".join(file.parent.parts))
                found |= {(str(file), f"{module}.{alias.name}") for alias in node.names}
    assert found
    return found


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize(
    ("layer", "above"), [("quiz", ["game", "switzergame_site"]), ("game", ["switzergame_site"])]
)
def test_no_layer_imports_one_above_it(layer, above):
    assert [(file, name) for file, name in imports(layer) if within(name, above)] == []


def test_the_layers_of_the_quiz_import_downwards():
    upwards = []
    for file, name in imports("quiz"):
        if within(name, ["quiz"]):
            importer, imported = Path(file).with_suffix("").parts[1], name.split(".")[1]
            if QUIZ_LAYERS.index(imported) > QUIZ_LAYERS.index(importer):
                upwards.append((file, name))
    assert upwards == []


def test_a_packs_plain_values_touch_no_database():
    found = imports("quiz/packs") | imports("quiz/cards")
    from_the_database = {name for _file, name in found if within(name, ["django.db", "quiz.models"])}
    assert from_the_database == {"django.db.models.TextChoices"}  # an enumeration


def test_backups_do_not_import_the_module_that_makes_one_before_an_upgrade():
    found = imports("switzergame_site/backups")
    assert [
        (file, name) for file, name in found if within(name, ["switzergame_site.database.preparing"])
    ] == []


def test_the_engine_imports_only_the_standard_library():
    allowed = ["game.engine", *sys.stdlib_module_names]
    assert [(file, name) for file, name in imports("game/engine") if not within(name, allowed)] == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_the_quiz_works_without_the_game(tmp_path):
    (tmp_path / "quiz_only.py").write_text(
        "from switzergame_site.settings import *\nINSTALLED_APPS.remove('game')\n"
    )
    with Server(tmp_path, env={"DJANGO_SETTINGS_MODULE": "quiz_only", "PYTHONPATH": str(tmp_path)}) as server:
        lookup = json.loads(server.get("/api/v1/cards/8H/?lang=en").text)
        assert len(lookup["answers"]) == 3
        assert not lookup["card"]["values"]
        assert lookup["answers"][0]["text"] in server.get("/en/cards/hearts-8/").text
        assert server.get("/en/").status == 200
