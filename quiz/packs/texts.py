"""A question in one language as a draft holds it: its answers by role, and what it was translated from."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..text import fold
from .content import Origin, Wording

# An answer's role is its position in `Asked.answers`.
RIGHT = 0
ROLES = (RIGHT, 1, 2)


@dataclass(frozen=True)
class Asked:
    """A question with its answers. These belong together, and are compared and merged as one."""

    question: str
    right: str
    wrong: tuple[str, str]

    @classmethod
    def of(cls, question: str, answers: Sequence[str]) -> "Asked":
        """The right answer comes first."""
        right, first_wrong, second_wrong = answers
        return cls(question, right, (first_wrong, second_wrong))

    @property
    def answers(self) -> tuple[str, str, str]:
        return self.right, *self.wrong

    def with_right(self, role: int) -> "Asked":
        """The answer that had this role changes places with the right one."""
        answers = list(self.answers)
        answers[RIGHT], answers[role] = answers[role], answers[RIGHT]
        return Asked.of(self.question, answers)

    def is_same_as(self, other: "Asked") -> bool:
        """The order of the two wrong answers means nothing."""
        same_wrong_ones = sorted(self.wrong) == sorted(other.wrong)
        return self.question == other.question and self.right == other.right and same_wrong_ones

    def has_other_roles_than(self, other: "Asked") -> bool:
        """Whether the right answer of one is a wrong answer of the other."""
        if self.right == other.right:
            return False
        for one, another in ((self, other), (other, self)):
            # "MW" is not the "mW" that was wrong beside it all along.
            newly_wrong = [answer for answer in another.wrong if answer not in one.wrong]
            if one.right and (one.right in another.wrong or fold(one.right) in map(fold, newly_wrong)):
                return True
        return False

    def to_json(self) -> dict[str, Any]:
        return {"question": self.question, "right": self.right, "wrong": list(self.wrong)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Asked":
        return cls.of(data["question"], [data["right"], *data["wrong"]])


NOTHING_ASKED = Asked("", "", ("", ""))


@dataclass(frozen=True)
class Description:
    """What a question's picture shows, for those who cannot see it. Two with the same words are equal."""

    words: str = ""
    picture: str = field(default="", compare=False)  # the digest of the one that it was written for
    made_from: str = field(default="", compare=False)  # in a translation, the source's words at that time
    # A machine can draft it alone, for a text that people wrote.
    is_machine_draft: bool = field(default=False, compare=False)

    def translating(self, source: "Description") -> "Description":
        """These words, written or read beside that description."""
        return Description(self.words, source.picture, source.words) if self.words else NO_DESCRIPTION

    def translates(self, source: "Description") -> bool:
        return bool(self.words) and (self.picture, self.made_from) == (source.picture, source.words)

    def following(self, old_source: "Description", new_source: "Description") -> "Description":
        """As current beside the new source as it was beside the old. A machine draft stays one."""
        if not self.translates(old_source):
            return self
        return replace(self, picture=new_source.picture, made_from=new_source.words)

    def to_json(self) -> dict[str, Any]:
        """All that is known of it, which is more than `==` compares."""
        return asdict(self)


NO_DESCRIPTION = Description()


@dataclass(frozen=True)
class Text:
    """Two texts are equal when they have the same words in the same roles."""

    asked: Asked
    explanation: str = ""
    origin: str = field(default=Origin.IMPORT.value, compare=False)
    # Part by part, the source that a translation was made from or confirmed against. None if it had none.
    made_from: Asked | None = field(default=None, compare=False)
    explanation_made_from: str = field(default="", compare=False)
    # Its three answers have no roles until somebody says which is right.
    awaits_pick: bool = field(default=False, compare=False)
    description: Description = NO_DESCRIPTION

    @classmethod
    def from_parts(cls, parts: Sequence[str], origin: str = Origin.IMPORT.value) -> "Text":
        question, *answers, explanation = parts
        return cls(Asked.of(question, answers), explanation, origin)

    @property
    def parts(self) -> tuple[str, ...]:
        """The question, the right answer, the two wrong ones and the explanation."""
        return self.asked.question, *self.asked.answers, self.explanation

    @property
    def all_parts(self) -> tuple[str, ...]:
        """Those, and the description of the picture."""
        return *self.parts, self.description.words

    @property
    def has_machine_draft(self) -> bool:
        """Whether it is one, or its description is."""
        return self.is_machine_draft or self.description.is_machine_draft

    @property
    def is_machine_draft(self) -> bool:
        """Nobody has confirmed or revised it yet, so no release holds it."""
        return self.origin == Origin.MACHINE_DRAFT

    @property
    def original(self) -> "Text":
        """The source as it was when this translation was made."""
        description = Description(self.description.made_from, self.description.picture)
        return Text(self.made_from or NOTHING_ASKED, self.explanation_made_from, description=description)

    def wording(self, order: Sequence[int] = ROLES) -> Wording:
        """As players read it. `order` gives the roles under A, B and C."""
        answers = tuple(self.asked.answers[role] for role in order)
        return Wording(self.asked.question, answers, self.explanation, self.origin, self.description.words)

    # How a translation stands to a source text

    def needs_pick(self, source: "Text") -> bool:
        if self.awaits_pick or self.made_from is None:
            return True
        return self.made_from.has_other_roles_than(source.asked) or self.contradicts(source)

    def is_current(self, source: "Text") -> bool:
        """Whether its question and answers translate those of this source."""
        if self.made_from is None or not self.made_from.is_same_as(source.asked):
            return False
        return not self.needs_pick(source)

    def has_current_explanation(self, source: "Text") -> bool:
        return self.explanation_made_from == source.explanation

    def contradicts(self, source: "Text") -> bool:
        """Whether its right answer is plainly one of the source's wrong ones: the same name or number."""
        answers, originals = self.asked.answers, source.asked.answers
        for spelling in (str, fold, _digits):
            right = spelling(answers[RIGHT])
            if right and right == spelling(originals[RIGHT]):
                return False
            if right and right in map(spelling, source.asked.wrong):
                # "4478 m" is "4478 mètres", but "3 pm" is not "3 Uhr": all three must keep their numbers.
                keeps_numbers = sorted(map(_digits, answers)) == sorted(map(_digits, originals))
                return spelling is not _digits or keeps_numbers
        return False

    # What a person does to a translation. `source` is always the text that they saw beside it.

    def translating(self, source: "Text | None") -> "Text":
        """This text, written as a whole. Without a source it is an original."""
        if source is None:
            own = Description(self.description.words, self.description.picture)
            return replace(self, made_from=None, explanation_made_from="", awaits_pick=False, description=own)
        return replace(
            self,
            made_from=source.asked,
            explanation_made_from=source.explanation,
            awaits_pick=False,
            description=self.description.translating(source.description),
        )

    def revised(self, typed: "Text", source: "Text | None") -> "Text":
        """This text with the words of `typed`. A part that was changed vouches for no other."""
        if typed == self:
            return self
        text = replace(self, asked=typed.asked, explanation=typed.explanation, origin=typed.origin)
        if typed.description != self.description:
            text = replace(text, description=typed.description.translating((source or NO_TEXT).description))
        if source is None:
            return text
        if typed.explanation != self.explanation:
            text = replace(text, explanation_made_from=source.explanation)

        # A part that was retyped translates today's source, and any other what it translated before.
        before = self.made_from or NOTHING_ASKED
        question = source.asked.question if typed.asked.question != self.asked.question else before.question
        right = source.asked.right if typed.asked.right != self.asked.right else before.right
        outdated = [answer for answer in before.wrong if answer not in source.asked.wrong]
        wrong = []
        for original, old, new in zip(source.asked.wrong, self.asked.wrong, typed.asked.wrong, strict=True):
            if new != old or original in before.wrong:
                wrong.append(original)
            else:
                wrong.append(outdated.pop(0) if outdated else "")
        lacks_roles = self.awaits_pick or self.made_from is None or before.has_other_roles_than(source.asked)
        return replace(text, made_from=Asked.of(question, [right, *wrong]), awaits_pick=lacks_roles)

    def picked(self, role: int, source: "Text") -> "Text":
        """This text, once somebody has said which of its answers is right. That vouches for nothing else."""
        before = self.made_from or NOTHING_ASKED
        wrong = [before.right if answer == source.asked.right else answer for answer in before.wrong]
        made_from = Asked.of(before.question, [source.asked.right, *wrong])
        return replace(self, asked=self.asked.with_right(role), made_from=made_from, awaits_pick=False)

    def confirmed(self, source: "Text") -> "Text":
        """This text, once somebody has found all of it still right. That picks no right answer."""
        origin = Origin.MACHINE_CONFIRMED.value if self.is_machine_draft else self.origin
        return replace(self.translating(source), origin=origin, awaits_pick=self.needs_pick(source))

    def to_json(self) -> dict[str, Any]:
        """All that is known of it, which is more than `==` compares."""
        data = {
            **self.asked.to_json(),
            "explanation": self.explanation,
            "origin": str(self.origin),
            "made_from": self.made_from.to_json() if self.made_from else None,
            "explanation_made_from": self.explanation_made_from,
            "awaits_pick": self.awaits_pick,
        }
        if self.description.words:  # exported files name a question by a digest of this
            data["description"] = self.description.to_json()
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Text":
        return cls(
            Asked.from_json(data),
            data["explanation"],
            data["origin"],
            Asked.from_json(data["made_from"]) if data["made_from"] else None,
            data["explanation_made_from"],
            data["awaits_pick"],
            Description(**data.get("description", {})),
        )


NO_TEXT = Text(NOTHING_ASKED)


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))
