"""The site's rules. They travel in the quiz's snapshot, so that reading them needs no query."""

from dataclasses import dataclass
from typing import cast

from quiz.live import snapshot
from quiz.live.effects import Effect

from .consequences import effect
from .engine import Rules
from .models import DefaultRules


@dataclass(frozen=True)
class EffectsOf:
    rules: Rules

    def __call__(self, rank: str) -> Effect:
        return effect(self.rules, rank)


def load_effects() -> EffectsOf:
    return EffectsOf(DefaultRules.load().rules)


def site_rules() -> Rules:
    return cast(EffectsOf, snapshot.current().effects).rules
