"""The privacy texts that come with the site."""

from django.utils.translation import gettext as _


def shipped_privacy() -> str:
    """The privacy text that a served site offers, in the active language."""
    # Add paragraphs, but reword none: `exported_privacy` knows them in an owner's text by their words.
    paragraphs = [
        _("You need no account to play. This site keeps no access log and passes nothing to third parties."),
        _(
            "On your phone: a cookie remembers the language that you choose. Your preferences, the questions "
            "that you have seen, your recent tables and copies of pages for offline use stay on the phone "
            "itself. Clearing this site’s data in your browser removes them."
        ),
        _of_people(),
        _of_a_round(),
        _of_a_game(),
        _(
            "Tables: a game with the referee is stored on the server, with its moves and the names typed in, "
            "until the site’s operator removes it. Anyone who has a table’s link can see it."
        ),
        _(
            "Reports and answers: if you report a question, your message is stored with its time and "
            "language. The site also counts how often each answer is chosen. Neither records who you are."
        ),
        _(
            "Editors: the site stores their accounts and a history of who changed what. "
            "Cookies keep their session open and protect their forms."
        ),
        _("A cookie also remembers the address that an editor last typed for a QR code."),
        _(
            "Network addresses are held in memory, to limit the number of requests. To stop the guessing of "
            "passwords, an editor’s failed login is stored with its address, name and browser. After ten "
            "minutes, the next login removes it."
        ),
    ]
    return "\n\n".join(paragraphs)


def exported_privacy(own_text: str) -> str:
    """What is true with no server of ours, in the active language, and then what the owner has added."""
    paragraphs = [
        _(
            "You need no account to play. These pages set no cookie, count nothing and pass nothing to third "
            "parties. Like any web server, the one that delivers them may keep a log of its requests."
        ),
        _(
            "On your phone: your language, your preferences, the questions that you have seen and copies of "
            "pages for offline use stay on the phone itself. Clearing this site’s data in your browser "
            "removes them."
        ),
        _of_people(),
        _of_a_round(),
        _of_a_game(),
    ]
    # The owner's text began as the shipped one, whose paragraphs speak of a server.
    of_the_server = shipped_privacy().split("\n\n")
    for paragraph in own_text.replace("\r\n", "\n").split("\n\n"):
        if paragraph.strip() and paragraph.strip() not in of_the_server:
            paragraphs.append(paragraph)
    return "\n\n".join(paragraphs)


def _of_a_game() -> str:
    return _("A game on one phone stays there, with its moves and names, unless you share it as a table.")


def _of_people() -> str:
    return _(
        "The names, languages and levels of the people who play stay on the phone, unless you share a game."
    )


def _of_a_round() -> str:
    return _("A round of ten keeps its players’ names and scores on the phone too, and sends them nowhere.")
