"""Looks into a phone's offline copy, and changes a served site behind its back."""

from tests.servers import Server, connect

STORED_VALUE = """async ([folder, name]) => (await caches.match(`${folder}stored/${name}`))?.json()"""
STORED_ADDRESSES = """async () => {
    const names = await caches.keys();
    const all = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return all.flat().map((request) => request.url);
}"""
# For `manage.py shell`
UNLIST_EXPERT = """
from quiz.editorial import offering
from quiz.models import Pack
offering.bring_back(Pack.objects.get(slug="expert"))
Pack.objects.filter(slug="expert").update(link_code="c0de")
offering.place(Pack.objects.get(slug="expert"), unlisted=True, continues=None)
"""
PRINT_REPORTS = "from quiz.models import Report; print(*Report.objects.values_list('message', flat=True))"


def stored_value(page, name, folder="/"):
    return page.evaluate(STORED_VALUE, [folder, name])


def stored_addresses(page):
    return page.evaluate(STORED_ADDRESSES)


def publishing_code(question, pack="classic", card="hearts-8"):
    """For `manage.py shell`: publishes that question on the card, in every language."""
    return f"""
from quiz.editorial import drafts
from quiz.editorial.publishing import publish
from quiz.models import Pack, Translation
Translation.objects.filter(question__pack__slug={pack!r}, question__card={card!r}).update(text={question!r})
pack = Pack.objects.get(slug={pack!r})
draft = drafts.read(pack)
entry = draft.entries[{card!r}]
for code in entry.texts.keys() - {{entry.source_language}}:
    draft = draft.with_text({card!r}, code, entry.texts[code].confirmed(entry.source))
drafts.write(pack, draft, drafts.Change(drafts.Reason.CONFIRM))
publish(pack)
"""


def retiring_code(*kept):
    """For `manage.py shell`: leaves only these packs, as a small site is stored sooner."""
    return f"""
from quiz.editorial.offering import retire
from quiz.models import Pack
for pack in Pack.objects.exclude(slug__in={kept!r}): retire(pack)
"""


def fix_the_deck(server, token, seed):
    with connect(server.data_dir) as database:
        database.execute(f"UPDATE game_table SET seed = '{seed}' WHERE token = '{token}'")


def server_with_packs(folder, *kept):
    """A server, not yet started, that offers only these packs."""
    server = Server(folder)
    server.run_code(retiring_code(*kept))
    return server
