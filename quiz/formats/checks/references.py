"""Texts that refer to answers, and so lose their meaning once those are trimmed or reordered.

From sure to unsure: `refer_to_one_another` always skips a bank's question, `names_letters` only if its
letters change, and `reference_note` then asks. `cites_a_letter` is for explanations.
"""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ...packs.content import MAX_ANSWER, MAX_EXPLANATION
from ...text import fold
from ..records import Record
from ..remarks import shortened


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# "None" and "all" may be amounts, so they refer only together with a pointer: "none of these".
AMOUNTS = _words(
    "all none no any each either alle alles keine keiner keines keins nichts jede "
    "tous toutes tout aucun aucune rien tutti tutte tutto nessuno nessuna nessun niente "
    "every everything samtliche jeder jedes chacun chacune ognuno ognuna ciascuno ciascuna"
)
PAIRS = _words("both neither beide beides weder entrambi entrambe ambedue")
POINTERS = PAIRS | _words(
    "above below these those them previous preceding foregoing following listed mentioned other others "
    "answer answers option options choice choices statements two three four correct true right wrong false "
    "oben obige obigen obiges obigem obenstehenden genannte genannten genanntes obengenannten aufgefuhrten "
    "vorherigen davon diese dieser diesen anderen antwort antworten aussagen optionen moglichkeiten "
    "beiden drei vier richtig falsch korrekt stimmt stimmen trifft treffen "
    "dessus dessous ces cela ceux celles eux elles precede precedents precedentes autres reponse reponses "
    "propositions choix deux trois quatre correcte correctes juste justes vraies fausses "
    "sopra precedenti precedente questi queste questo altre altri risposta risposte opzioni "
    "due tre quattro corretta corrette giusta giuste vere sbagliate"
)
FILLERS = _words(
    "of the are is given der die das den dem des von sind ist zu noch "
    "de du le la les l d n ne ce qui ci sont est pas entre bonne bonnes proposees mentionnees "
    "di dei del della delle degli i e sono cui quanto elencate indicate"
)
VOCABULARY = AMOUNTS | POINTERS | FILLERS
PHRASES = re.compile(  # sure wherever they stand
    r"\b(?:of the above|all the above|oben ?genannt|ci-dessus|delle precedenti|dei precedenti)"
    r"|^(?:les deux|ni l'une? ni l'autre|ne l'un[oa] ne l'altr[oa]|sowohl als auch)\W*$"
)

PLUS = re.compile(r"(?<=[A-H]) ?[+/] ?(?=[A-H])")  # between small letters, it may be algebra
_PLUS_IN_ANY_CASE = re.compile(PLUS.pattern, re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{4}")
NOUN = r"(?:answers?|options?|antwort(?:en)?|optionen|reponses?|rispost[ae]|opzion[ei])"
OPENING = r"(?:both|neither|either|only|beide|sowohl|weder|nur|ni|seulement|a la fois|sia|ne|solo|entrambe)"
ARTICLE = r"(?:(?:the|die|les?|la) )?"
JOIN = r"(?:and|n?or|und|oder|noch|als auch|sowie|et|ou|ni|ed?|o|che|sia|ne)"
VERDICT = r"(?:only|are|is|sind|ist|sont|est|sono|both|beide|correcte?s?|true|richtig|korrekt|corrett[ae])"
LABELS = re.compile(  # a whole answer such as "both A and B are correct", without its signs
    rf"(?P<opening>{OPENING} )?{ARTICLE}(?P<noun>{NOUN} )?"
    rf"(?P<labels>[a-h1-8](?: (?:{JOIN} )?{ARTICLE}(?:{NOUN} )?[a-h1-8]){{0,7}})(?P<verdict>(?: {VERDICT})*)"
)


# These point at the list itself, whatever other words stand around them.
_PLAIN_POINTER = re.compile(
    r"\b(?:above|named|listed|mentioned|aforementioned|preceding|foregoing|the others?|these|answers"
    r"|options|choices"
    r"|obige\w*|oben\w*|\w*genannte\w*|aufgefuhrte\w*|aufgezahlte\w*|erwahnte\w*|vorherige\w*|anderen|diese[rn]?"
    r"|antworten|dessus|citee?s|mentionnee?s|indiquee?s|proposee?s|enumeree?s|precedente?s|autres|ces|reponses"
    r"|sopra\w*|suddett[ei]|indicat[ei]|elencat[ei]|citat[ei]|precedenti|altr[ei]|quest[ei]|risposte)\b"
)
_COUNT = r"(?:[234]|two|three|four|zwei|drei|vier|deux|trois|quatre|due|tre|quattro)"
_OF_THE = r"(?:of the|der|von den|des|de[il]|delle|degli)"
# What follows "all" or "none" where it counts the other answers: "all three lakes", "none of the lakes".
_OF_THE_OTHERS = re.compile(rf"(?:(?:les|e) )?{_COUNT}\b|{_OF_THE} ")
_DOUBTFUL_WORDS = re.compile(  # "both lakes", "the first two", "another city"
    r"\b(?:answers?|antwort(?:en)?|reponses?|rispost[ae]|beiden?|both|entramb[ei]|les deux|neither"
    rf"|(?:first|last|ersten|letzten|prim[ie]|ultim[ie]) {_COUNT}|{_COUNT} (?:premier|dernier)\w*"
    r"|(?:the|as|see) above|(?:wie|siehe) oben|obige\w*|(?:cui|come|vedi) sopra"
    r"|noch (?:der|die|das) andere|ni l'autre|ne l'altr[oa])\b"
    rf"|^les {_COUNT}$|^\w+ else$"
    r"|^(?:\w+ )?(?:other|another|andere[rs]?|autre|altr[oa]|un'altr[oa])(?: \w+)?\W*$"
)
_INTERVAL = re.compile(  # the end of "every two years", which counts no answers
    r"\b(?:years?|months?|weeks?|days?|hours?|jahre?|monate|wochen"
    r"|tage?|stunden|minuten|ans|mois|jours|heures|anni|giorni)$"
)

_ANSWER_NOUN = (
    r"(?i:answers?|options?|choices?|solution|letter|antwort\w*|l[öo]e?sung|optionen|auswahl|buchstabe|variante"
    r"|möglichkeit|r[ée]ponses?|propositions?|choix|lettre|rispost[ae]|opzion[ei]|soluzione|scelta|lettera)"
)
_IS = r"(?:is|are|was|ist|sind|war|wäre|stimmt|est|sont|è|sono)"
_RIGHT_OR_WRONG = (
    r"(?i:correcte?|right|wrong|richtig|korrekt|falsch|juste|fau(?:x|sse)|(?:corrett|giust|esatt)[ao])"
)
_ORDINAL = (
    r"(?i:first|second|third|fourth|last|(?:erst|zweit|dritt|viert|letzt)e[nrs]?"
    r"|premi[eè]re?|(?:deux|trois|quatr)ième|derni[eè]re?|prima|seconda|terza|quarta|ultima)"
)
_CITED_LETTER = re.compile(
    "|".join(
        [
            # "The answer is B", "richtig ist B", "A and B", "B)" and an opening "B:".
            rf"\b{_ANSWER_NOUN}(?: {_IS})?\s?:?(?: l[ae])?\s[(«“„\"']?\s?(?:[A-H1-6]\b|[b-d]\b|a[).,:])",
            rf"\b{_RIGHT_OR_WRONG}(?: {_IS}|\s?:)(?: l[ae])? (?:[A-H]\b|[a-d](?:[).,:]|$))",
            rf"(?<![\w°.'’-])(?<![Vv]itamin )(?<![Vv]itamin[ea] )[A-H] (?:{_IS}|(?:and|und|et|e) [A-H])\b",
            r"(?<![\w°.'’-])(?:[A-H]|(?<!\w )[a-h])\)",
            r"^[A-H]\s?[:,–-]\s",
            # Within a sentence, a capital letter on its own is seldom anything else.
            r"(?<=[a-zà-ü,] )(?<![Vv]itamin )(?<![Vv]itamin[ea] )[A-D](?=[ ,;]|\.?$)",
            rf"\b{_ORDINAL} {_ANSWER_NOUN}\b",  # "the second answer"
        ]
    )
)
_TO = "(?:to|through|bis|à)"
_LETTERS_IN_PASSING = re.compile(  # "A, B", "a to c" or "same as B", within other words
    "|".join(
        [
            rf"(?<![\w'’.])[A-H]\)?(?: ?[,&+/] ?| (?:{JOIN}|{_TO}) (?:d[ei] )?)\(?[A-H](?![\w'’+#])",
            rf"(?<![\w'’.])[a-d]\)?(?:, ?| (?:{JOIN}|{_TO}) )\(?[b-d](?![\w'’+#])",
            rf"\b(?:{_ANSWER_NOUN}|(?i:wie|as|comme|come)) [A-D]\b(?!\. \w)",
        ]
    )
)


def refer_to_one_another(answers: Sequence[str]) -> bool:
    """Whether an answer plainly stands for others, as "A and B" and "all of the above" do."""
    are_words = 2 * sum(bool(_WORD.search(answer[:MAX_ANSWER])) for answer in answers) > len(answers)
    plus = _PLUS_IN_ANY_CASE if are_words else PLUS
    folded = [fold(plus.sub(" & ", answer[:MAX_ANSWER])) for answer in answers]
    if any(map(_points_at_others, folded)):
        return True
    named = [_positions(answer) for answer in folded]
    # Where the answers named are letters themselves, they are vitamins, notes or blood groups.
    worded = set()
    for index, answer in enumerate(folded):
        if not named[index] and not re.fullmatch("[a-h]", answer):
            worded.add(index)
    return any(positions and positions <= worded for positions in named)


def reference_note(record: Record) -> str:
    """A note on an answer that may refer to the others, or ""."""
    for text in record.texts.values():
        if answer := referring_answer(text.answers):
            return _("“%(answer)s” may refer to the other answers.") % {"answer": shortened(answer)}
    return ""


def referring_answer(answers: Sequence[str]) -> str:
    """The first answer that could stand for others, as "All" and "Both lakes" could, or ""."""
    for index, answer in enumerate(answers):
        if _may_refer(answer, [*answers[:index], *answers[index + 1 :]]):
            return answer
    return ""


def _may_refer(answer: str, others: Sequence[str]) -> bool:
    folded = fold(answer[:MAX_ANSWER])
    if folded.strip(".!") == "no" or _INTERVAL.search(folded):  # "alle zwei Jahre"
        return False
    if _DOUBTFUL_WORDS.search(folded) or _points_at_others(folded):
        return True
    if len(_positions(folded)) > 1:  # "A and B", unless the others are letters too
        return all(len(other) > 1 and not _positions(fold(other[:MAX_ANSWER])) for other in others)
    words = re.findall(r"\w+", folded)
    if not _opens_with_an_amount(words):
        return False
    if all(re.search(r"\d", other) for other in others):  # beside numbers, "none" is one too
        return False
    return VOCABULARY.issuperset(words) or bool(_OF_THE_OTHERS.match(" ".join(words[1:])))


def names_letters(answers: Sequence[str]) -> bool:
    """Whether an answer names others in passing, as "A mix of A, B and C" does, and these name no letter."""
    citing = [answer for answer in answers if _LETTERS_IN_PASSING.search(answer[:MAX_ANSWER])]
    others = [answer for answer in answers if citing and answer not in citing]
    is_plain = not any(re.search(r"\b[B-H]\b|\bA$", answer) for answer in others)
    return bool(others) and is_plain and not any("vitamin" in fold(answer) for answer in citing)


def cites_a_letter(text: str) -> bool:
    """Whether an explanation names an answer by its letter or its position."""
    return bool(_CITED_LETTER.search(text[:MAX_EXPLANATION]))


def _opens_with_an_amount(words: list[str]) -> bool:
    return bool(words) and (words[0] in AMOUNTS or words[0] in PAIRS)


def _points_at_others(answer: str) -> bool:
    if PHRASES.search(answer):
        return True
    words = re.findall(r"\w+", answer)
    if not _opens_with_an_amount(words):
        return False
    says_nothing_else = VOCABULARY.issuperset(words) and not POINTERS.isdisjoint(words)
    return says_nothing_else or bool(_PLAIN_POINTER.search(answer))


def _positions(answer: str) -> set[int]:
    """The positions that "A and B" or "answers 1 and 2" would name."""
    match = LABELS.fullmatch(" ".join(re.sub(r"[(),.;:&]", " ", answer).split()))
    if not match or re.fullmatch(r"(?:\w\.){2,}|\w\W*", answer):  # "B.C." and "C++"
        return set()
    labels = [word for word in match["labels"].split() if re.fullmatch("[a-h1-8]", word)]
    if len(labels) > 2:  # in the middle, "e" is the Italian "and"
        labels[1:-1] = [label for label in labels[1:-1] if label != "e"]
    if all(map(str.isalpha, labels)):
        return {ord(label) - ord("a") for label in labels}
    is_explicit = match["noun"] or (len(labels) > 1 and (match["opening"] or match["verdict"]))
    return {int(label) - 1 for label in labels} if is_explicit and all(map(str.isdigit, labels)) else set()
