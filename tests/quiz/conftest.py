from dataclasses import replace

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from quiz.editorial import drafts
from quiz.models import Language

from .screens import Screen


@pytest.fixture
def desk(db, django_user_model):
    """A client that is logged in to the admin in a role, in English. Its account is `client.user`."""

    def log_in(role, languages=()):
        name = f"{role}-{django_user_model.objects.count()}"
        user = django_user_model.objects.create_user(name, is_staff=True)
        user.groups.add(Group.objects.get(name=role))
        user.languages.set(languages)
        client = Client(headers={"Accept-Language": "en"})
        client.force_login(user)
        client.user = user
        return client

    return log_in


@pytest.fixture
def in_german_alone(monkeypatch):
    """An export or an offline copy then takes a quarter of the time."""
    monkeypatch.setattr(Language.objects, "all", lambda: Language.objects.filter(code="de"))


@pytest.fixture
def few_cards(db, shipped):
    """Five cards of `classic`, unpublished. It stands in for that fixture where no release is needed."""
    whole = shipped["classic"]
    cards = ("hearts-2", "hearts-3", "hearts-8", "clubs-3", "joker-1")
    draft = replace(whole, entries={card: whole.entries[card] for card in cards})
    return drafts.create(draft, drafts.Change(drafts.Reason.SHIPPED))


@pytest.fixture
def editor(desk, classic):
    """Opens a card's screen as a new editor."""
    return lambda card="hearts-8": Screen(desk("editor"), classic, card)


@pytest.fixture
def translator(desk, classic):
    return lambda language, card="hearts-8": Screen(desk("translator", [language]), classic, card)


@pytest.fixture
def entry(classic):
    """Reads a card's question from the draft."""
    return lambda card="hearts-8": drafts.read_card(classic, card)
