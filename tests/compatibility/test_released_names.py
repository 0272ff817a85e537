"""A program written against a release keeps working: its imports, and its calls by position or by name."""

import inspect
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest
from django.core import signing
from django.template import Context, Template

from game import engine
from game.views.offers import offer
from quiz.admin.question_form import unseal
from switzergame_compat import MOVED_MODULES

LINES = Path(__file__).with_name("released_names.txt").read_text().splitlines()[1:]
RELEASED = {module: names for module, *names in map(str.split, LINES)}


def arguments_that_break(function, released):
    positional, _star, named = (part.replace(",", " ").split() for part in released.partition("*"))
    parameters = inspect.signature(function).parameters
    today = [name for name in parameters if name not in {"self", "cls"}]
    broken = [name for name in named if name not in parameters]
    if today[: len(positional)] != positional:
        broken += positional
    for name in set(today) - {*positional, *named}:
        added = parameters[name]
        if added.default is added.empty and added.kind not in {added.VAR_POSITIONAL, added.VAR_KEYWORD}:
            broken.append(name)
    return broken


def test_every_released_name_imports_and_takes_its_arguments():
    broken = []
    for module, names in RELEASED.items():
        for entry in names or [""]:
            name, bracket, arguments = entry.removesuffix(")").partition("(")
            try:
                found = attrgetter(name or "__name__")(import_module(module))
            except (ImportError, AttributeError) as error:
                broken.append(f"{module} {entry}: {error}")
                continue
            if bracket and (changed := arguments_that_break(found, arguments)):
                broken.append(f"{module} {entry}: {changed}")
    assert len(RELEASED) > 200
    assert broken == []


@pytest.mark.parametrize(("old", "new"), MOVED_MODULES.items())
def test_a_moved_module_is_the_same_under_both_names(old, new):
    assert import_module(old) is import_module(new)
    assert import_module(old).__name__ == new


def test_a_question_form_opened_before_an_upgrade_can_be_read(shipped):
    question = shipped["classic"].entries["hearts-8"]
    sealed = signing.dumps(question.to_json(), salt="quiz.admin.question_form", compress=True)
    assert unseal(sealed) == question


def test_a_template_may_load_the_tags_by_their_released_name():
    template = Template("{% load own_words %}{% site_words as words %}{{ words.name }}")
    assert template.render(Context()) == "Switzergame"


def test_a_jokers_moves_can_be_chosen_in_two_steps():
    pawns = engine.as_pawns([[5, 20, "home"], ["home"] * 3, None, None])
    state = engine.State(pawns, turn=0, phase=engine.Phase.MOVE, card="joker-1")
    first_step = offer(engine.Rules(), state, (), "")
    assert (len(first_step.pawns), first_step.distances) == (2, [])
    second_step = offer(engine.Rules(), state, (), first_step.pawns[0][0])
    assert {button.value.partition(":")[0] for button in second_step.distances} == {"20"}
    assert second_step.arrows == [button.arrow for button in second_step.distances]
