import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from quiz.editorial.publishing import publish
from quiz.models import Language, Pack, Site, Translation

pytestmark = pytest.mark.usefixtures("classic")
READS = ["languages", "packs", "packs/classic", "cards", "cards/hearts-8", "schema", "docs"]


def test_a_lookup(client):
    reply = client.get("/api/v1/cards/hearts-8/").json()
    assert reply.pop("explanation")
    assert reply == {
        "card": {
            "code": "hearts-8",
            "number": 8,
            "suit": "hearts",
            "rank": "8",
            "name": "Herz 8",
            "values": [8],
            "motif": None,
            "picture": None,
        },
        "pack": "classic",
        "release": 1,
        "language": "de",
        "fallback": False,
        "category": "geography",
        "question": "Wie hoch ist das Matterhorn?",
        "picture": None,
        "answers": [
            {"letter": "A", "text": "4158 m"},
            {"letter": "B", "text": "4478 m"},
            {"letter": "C", "text": "4634 m"},
        ],
        "correct": "B",
        "origin": "model-written, model-checked",
        "consequence": {"right": "8 Felder vorrücken.", "wrong": "Die Figur geht zurück ins Haus."},
    }


@pytest.mark.parametrize("language", ["de", "fr", "it", "en"])
def test_all_lookups(client, lettered, language):
    whole = client.get(f"/api/v1/packs/classic/?lang={language}").json()
    assert (whole["title"], len(whole["cards"])) == (lettered["classic"].title[language], 55)
    for entry, listed in zip(lettered["classic"].entries.values(), whole["cards"], strict=True):
        reply = client.get(f"/api/v1/cards/{entry.card}/?lang={language}").json()
        wording = entry.translations[language]
        assert reply == listed
        assert (reply["question"], reply["explanation"]) == (wording.question, wording.explanation)
        assert tuple(answer["text"] for answer in reply["answers"]) == wording.answers
        assert (reply["correct"], reply["language"], reply["fallback"]) == (entry.correct, language, False)
    assert client.get(f"/api/v1/cards/?lang={language}").json() == [each["card"] for each in whole["cards"]]


@pytest.mark.parametrize(
    ("query", "header", "language"),
    [
        ("", "", "de"),
        ("?lang=it", "fr", "it"),
        ("?lang=fr_CH", "", "fr"),
        ("?lang=EN-gb", "", "en"),
        ("?lang=gsw", "fr", "de"),
        ("", "fr-CH,fr;q=0.9,en;q=0.8", "fr"),
        ("", "ja,en;q=0.5,it;q=0.7", "it"),
        ("", "gsw-CH,en;q=0.5", "de"),
        ("", "fr;q=0", "de"),
        ("", "ja", "de"),
        ("", ";;nonsense==", "de"),
    ],
)
def test_negotiation(client, query, header, language):
    client.cookies["django_language"] = "en"
    client.get(f"/api/v1/cards/8/{query}", headers={"Accept-Language": "en"})
    reply = client.get(f"/api/v1/cards/8/{query}", headers={"Accept-Language": header})
    assert reply.json()["language"] == language
    assert ("Accept-Language" in reply.get("Vary", "")) == (not query)


def test_a_missing_language_falls_back_and_says_so(client, classic):
    Translation.objects.filter(question__card="hearts-8", language="en").delete()
    publish(classic)
    reply = client.get("/api/v1/cards/8/?lang=en").json()
    assert (reply["language"], reply["fallback"]) == ("de", True)
    assert reply["question"] == "Wie hoch ist das Matterhorn?"
    assert (reply["card"]["name"], reply["consequence"]["right"]) == (
        "8 of hearts",
        "Move 8 squares forward.",
    )


def test_languages_are_rows(client):
    Language.objects.create(code="rm", name="Rumantsch")
    assert [each["code"] for each in client.get("/api/v1/languages/").json()] == [
        "de",
        "fr",
        "it",
        "en",
        "rm",
    ]
    assert client.get("/api/v1/cards/8/?lang=rm").json()["fallback"] is True


def test_only_published_packs_are_listed(client, lettered):
    Pack.objects.create(slug="draft", source_language_id="de")
    assert client.get("/api/v1/packs/?lang=fr").json() == [
        {
            "slug": "classic",
            "title": lettered["classic"].title["fr"],
            "release": 1,
            "languages": ["de", "fr", "it", "en"],
            "default": True,
            "continues": None,
        }
    ]
    assert client.get("/api/v1/cards/8/?pack=draft").status_code == 404


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("get", "cards/56/", 404, "unknown_card"),
        ("get", "cards/%00", 404, "unknown_card"),
        ("get", "cards/Herz/", 400, "ambiguous_card"),
        ("get", "cards/8/?pack=nope", 404, "unknown_pack"),
        ("get", "packs/nope/", 404, "unknown_pack"),
        ("get", "cards/8/?lang=ja", 400, "unknown_language"),
        ("get", "nothing/", 404, "not_found"),
        ("post", "cards/8/", 405, "method_not_allowed"),
        ("post", "docs/", 405, "method_not_allowed"),
    ],
)
def test_errors_have_one_shape(client, method, path, status, code):
    reply = getattr(client, method)(f"/api/v1/{path}", headers={"Accept": "text/html"})
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert reply.json()["detail"]
    assert (reply["Cache-Control"], reply["Access-Control-Allow-Origin"]) == ("no-store", "*")


def test_an_ambiguous_name_gives_the_candidates(client):
    assert client.get("/api/v1/cards/jolly/").json()["candidates"] == ["joker-1", "joker-2", "joker-3"]


@pytest.mark.parametrize("path", READS)
def test_reads_can_be_cached(client, path):
    reply = client.get(f"/api/v1/{path}/")
    assert client.get(f"/api/v1/{path}").content == reply.content
    assert (reply["Cache-Control"], reply.cookies) == ("public, max-age=30", {})
    again = client.get(f"/api/v1/{path}/", headers={"If-None-Match": reply["ETag"]})
    assert (again.status_code, again["Access-Control-Allow-Origin"]) == (304, "*")
    assert "ETag" in again["Access-Control-Expose-Headers"]


def test_the_etag_changes_with_the_body(client, classic):
    etags = {client.get(f"/api/v1/cards/8/?lang={language}")["ETag"] for language in ("de", "fr")}
    publish(classic)
    assert len(etags | {client.get("/api/v1/cards/8/?lang=de")["ETag"]}) == 3


def test_preflight(client):
    reply = client.options("/api/v1/cards/8", headers={"Origin": "https://example.org"})
    assert (reply.status_code, reply["Access-Control-Allow-Origin"]) == (204, "*")
    assert "If-None-Match" in reply["Access-Control-Allow-Headers"]


def test_the_schema_is_valid_and_made_without_warnings(client):
    GENERATOR_STATS.reset()
    schema = client.get("/api/v1/schema/").json()
    validate_schema(schema)
    assert not GENERATOR_STATS
    assert "/api/v1/cards/{card}/" in schema["paths"]


def test_health_needs_a_published_default_pack(client):
    assert client.get("/healthz").status_code == 200
    Site.objects.update(default_pack=Pack.objects.create(slug="draft", source_language_id="de"))
    reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["code"]) == (503, "no_default_pack")
