"""Messages that several pages of the desk give."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ...models import Site, WebSpace
from ...website import exports

NOTHING_TO_RESTORE = _("The draft is unchanged: it was so already, or the text’s language has been deleted.")
STORED_COPY_COMES_FIRST = _(
    "A browser that has opened the site before, yours too, first shows its stored copy. "
    "Wait a moment and reload the page to see the change."
)


def mention_stored_copies(request: HttpRequest, *, is_unlisted: bool = False) -> None:
    """After a change for players. Whoever goes to look at it gets their browser's offline copy first."""
    way = Site.chosen_way()
    if is_unlisted:  # no website holds such a pack
        if way != Site.Way.WEB_SPACE:
            messages.info(request, STORED_COPY_COMES_FIRST)
        return
    awaits_first_upload = way == Site.Way.WEB_SPACE and not exports.last_download()
    if awaits_first_upload or (way != Site.Way.SERVER and WebSpace.load().folder):
        reminder = _("Players get the change once you put it online.")
        messages.warning(request, format_html('<a href="{}">{}</a>', reverse("admin:online"), reminder))
        return
    messages.info(request, STORED_COPY_COMES_FIRST)
    if exports.last_download():
        reminder = _("Your uploaded website gets the change once you download and upload it again.")
        messages.warning(request, format_html('<a href="{}">{}</a>', reverse("admin:website"), reminder))
