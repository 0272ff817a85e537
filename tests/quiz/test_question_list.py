from django.db import connection
from django.test.utils import CaptureQueriesContext

from .pack_edits import copy_of, reword


def listed(client, query):
    return [each.card for each in client.get(f"/admin/quiz/question/?{query}").context["cl"].result_list]


def test_search_ignores_accents_and_filters_know_the_state(desk, classic):
    client = desk("translator")
    assert listed(client, "q=CERVINO") == ["hearts-8"]
    assert listed(client, "q=tete+de+moine") == listed(client, "q=Tête+Moine") != []
    reword(classic, "clubs-2", "de", question="Neu?")
    assert (listed(client, "state=out-of-date"), len(listed(client, "state=done"))) == (["clubs-2"], 54)
    assert "hearts-8" in listed(client, "category=geography")


def test_the_list_makes_as_many_queries_with_more_packs(desk, classic):
    client = desk("editor")

    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/admin/quiz/question/?q=e&state=done")
        return len(captured)

    with_one = queries()
    copy_of(classic)
    assert queries() == with_one
