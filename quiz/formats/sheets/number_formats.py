"""A number or a date as Excel's format code shows it.

A workbook does not store the regional settings that it was seen with, so they are taken to be Swiss.
"""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from django.conf import settings
from django.utils import dateformat, translation

MAX_CODE = 255  # Excel's own limit
THOUSANDS = "’"
TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|[#?]+/[?\d]+|\.?[0#?][0#?,.]*(?:e[+-]0+)?|.',
    re.IGNORECASE | re.DOTALL,
)
DIGITS = re.compile(r"\.?[0#?]")
ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)
# The codes that stand for "as the computer's settings have it".
REGIONAL = {"mm-dd-yy": "dd.mm.yyyy", "m/d/yy h:mm": "dd.mm.yyyy hh:mm"}
# From Excel's tokens to those of Django's dateformat.
DATE_PARTS = {"d": "j", "dd": "d", "ddd": "D", "dddd": "l", "m": "n", "mm": "m", "mmm": "M", "mmmm": "F"}
DATE_PARTS |= {"y": "y", "yy": "y", "yyy": "Y", "yyyy": "Y", "h": "G", "hh": "H", "s": "s", "ss": "s"}
_NAME_PARTS = "FMlD"  # a month and a weekday, in full and short
DAY_ZERO = datetime(1899, 12, 30)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}


def show_number(value: float, code: str) -> str:
    """A number as a cell with this format code shows it: 0.6 under `0%` is "60%"."""
    tokens, shows_sign = _section_for(value, _sections(code))
    number = abs(Decimal(f"{value:.15g}")) * 100 ** tokens.count("%")
    places = [token for token in tokens if DIGITS.match(token)]
    digits = iter(_fill(number, places))
    parts = []
    for token in tokens:
        if token in places:
            parts.append(next(digits))
        elif token.lower() in ("general", "@"):
            parts.append(_general(number))
        else:
            parts.append(_literal(token))
    sign = "-" if value < 0 and shows_sign else ""
    return sign + "".join(parts).strip()


def _section_for(value: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The tokens that show this value, and whether they leave its minus sign to us."""
    sections = [tokens for index, tokens in enumerate(sections[:3]) if index == 0 or "@" not in tokens]
    conditions = [_condition(tokens) for tokens in sections]
    if len(sections) > 1:
        conditions[0] = conditions[0] or (">" if len(sections) == 3 else ">=", 0)
    if len(sections) == 3:
        conditions[1] = conditions[1] or ("<", 0)
    for tokens, condition in zip(sections, conditions, strict=True):
        if condition is None:
            only_negatives_are_left = conditions[0] in ((">", 0), (">=", 0))
            return tokens, not only_negatives_are_left
        comparison, limit = condition
        if _COMPARISONS[comparison](value, limit):
            is_for_negatives = comparison in ("<", "<=") and limit <= 0
            return tokens, not is_for_negatives
    return ["General"], True


def _condition(tokens: list[str]) -> tuple[str, float] | None:
    for token in tokens:
        if found := _CONDITION.fullmatch(token):
            return found[1], float(found[2])
    return None


def show_date(value: date | time | timedelta, code: str, language: str = "") -> str:
    """A date as a cell shows it. Months and days are named in `language`, whichever the code asks for."""
    if code.upper().startswith(("[$-F800]", "[$-X-SYSDATE]")):
        code = "dddd, d. mmmm yyyy"
    moment, tokens = _moment(value), _sections(REGIONAL.get(code, code))[0]
    with translation.override(language or translation.get_language()):
        return "".join(_date_part(moment, tokens, index) for index in range(len(tokens))).strip()


def renamed(shown: str, day: date, language: str) -> str:
    """A date that is already text, with its month and its weekday named in another language."""
    with translation.override(language):
        own = {part: _formatted(day, part) for part in _NAME_PARTS}
    names: dict[str, str] = {}
    for code in (language, *dict(settings.LANGUAGES)):
        with translation.override(code):
            for part, name in own.items():
                names.setdefault(_formatted(day, part).lower(), name)
    return re.sub(r"[^\W\d]+", lambda word: names.get(word[0].lower(), word[0]), shown)


def _formatted(day: date, part: str) -> str:
    """Django gives some French and Italian names a capital, which they do not have within a date."""
    text = dateformat.format(day, part)
    return text.lower() if translation.get_language() in ("fr", "it") else text


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """The tokens for a positive number, then any for a negative one and for zero."""
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(code if 0 < len(code) <= MAX_CODE else "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in "[_*":  # a colour, or padding
        return ""
    return token[1:-1] if token[0] == '"' else token.removeprefix("\\")


def _general(number: Decimal) -> str:
    if number < 10**9:
        number = Decimal(f"{number:.10g}")
    return f"{number.normalize():f}"


def _fill(number: Decimal, places: list[str]) -> list[str]:
    """What each run of digit placeholders shows."""
    if not places:
        return []
    if "/" in places[-1]:
        return _fraction(number, places)
    # With signs between the runs, as in #'##0 or 000 00 00, digits are dealt out from the right.
    rest, shown = _digits(number, "".join(places)), []
    for run in reversed(places[1:]):
        rest, last = rest[: -len(run)], rest[-len(run) :]
        shown.append(last)
    return [rest, *reversed(shown)]


def _fraction(number: Decimal, places: list[str]) -> list[str]:
    below = places[-1].partition("/")[2]
    whole = int(number) if len(places) > 1 else 0
    rest = Fraction(number - whole)
    fixed = int(below) if below.isdecimal() else 0
    denominator = fixed or rest.limit_denominator(10 ** len(below) - 1).denominator
    numerator = round(rest * denominator)
    if len(places) == 1:
        return [f"{numerator}/{denominator}" if rest else ""]
    whole, numerator = divmod(whole * denominator + numerator, denominator)  # 0.99 may round to a whole one
    fraction = f"{numerator}/{denominator}" if numerator else ""
    return [""] * (len(places) - 2) + [str(whole) if whole or not fraction else "", fraction]


def _digits(number: Decimal, pattern: str) -> str:
    pattern, _e, exponent = pattern.upper().partition("E")
    bare = pattern.rstrip(",")
    number /= 1000 ** (len(pattern) - len(bare))
    before, point, after = bare.partition(".")
    if exponent:
        return f"{float(number):.{len(after)}E}"
    rounded = ROUNDING.quantize(number, Decimal(1).scaleb(-len(after)))
    whole, _point, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    if "," in before and whole:
        whole = f"{int(whole):,}".replace(",", THOUSANDS)
    return whole + point + decimals.rstrip("0").ljust(after.count("0"), "0")


def _moment(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        return DAY_ZERO + value
    if isinstance(value, time):
        return datetime.combine(DAY_ZERO, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _date_part(moment: datetime, tokens: list[str], index: int) -> str:
    token = tokens[index].lower()
    if elapsed := re.fullmatch(r"\[(([hms])\2?)\]", token):
        unit = timedelta(seconds={"h": 3600, "m": 60, "s": 1}[elapsed[2]])
        return str((moment - DAY_ZERO) // unit).zfill(len(elapsed[1]))
    if token in ("m", "mm") and _means_minutes(tokens, index):
        return str(moment.minute).zfill(len(token))
    # Unless it is escaped, a slash stands for the region's separator. With dots, "12/6" would be in June.
    if token == "/" and next((each for each in tokens if each.isalpha()), "").lower().startswith("d"):
        return "."
    if token == "am/pm":
        return "AM" if moment.hour < 12 else "PM"
    if token in ("h", "hh") and "am/pm" in map(str.lower, tokens):
        return str(moment.hour % 12 or 12).zfill(len(token))
    if re.fullmatch(r"\.0+", token):
        return f".{moment.microsecond:06}"[: len(token)]
    return _formatted(moment, DATE_PARTS[token]) if token in DATE_PARTS else _literal(tokens[index])


def _means_minutes(tokens: list[str], index: int) -> bool:
    """An m is the month, unless it follows the hours or comes before the seconds."""
    units = [each.strip("[]")[:1].lower() for each in tokens]
    before = [unit for unit in units[:index] if unit.isalpha()]
    after = [unit for unit in units[index + 1 :] if unit.isalpha()]
    return before[-1:] == ["h"] or after[:1] == ["s"]
