from quiz.live import snapshot
from quiz.live.privacy import shipped_privacy
from quiz.models import Language, SiteText

LIST = "/admin/quiz/sitetext/"
ENGLISH = f"{LIST}en/change/"


def test_the_sites_words_stay_text(classic, desk, client):
    text = "<script>one</script>\r\n\r\nhttps://example.org/?a=1 or post@example.org"
    desk("publisher").post(ENGLISH, {"name": "Atelier <b>", "about": text, "legal": text})
    for path in ("/en/about/", "/fr/legal/"):
        page = client.get(path).text
        assert "· Atelier &lt;b&gt;</title>" in page
        assert '<div lang="en"><p>&lt;script&gt;one&lt;/script&gt;</p>' in page
        assert 'href="https://example.org/?a=1"' in page
        assert 'href="mailto:post@example.org"' in page
    assert "unofficial" in client.get("/en/about/").text


def test_the_legal_notice_is_linked_once_it_exists(db, client):
    assert "/de/legal/" not in client.get("/de/").text
    assert client.get("/de/legal/").status_code == 404
    SiteText.objects.create(language_id="it", legal="Bottega")
    assert "/de/legal/" in client.get("/de/").text


def test_fallbacks(db):
    Language.objects.create(code="rm", name="Rumantsch", interface="it")
    SiteText.objects.create(language_id="de", name="Werkstatt", privacy="Eigener Text")
    SiteText.objects.create(language_id="it", name="Bottega", privacy="Testo proprio")
    words = snapshot.current().words
    assert (words["rm"].name, words["rm"].privacy.text) == ("Bottega", "Testo proprio")
    assert (words["fr"].name, words["fr"].privacy.text) == ("Werkstatt", "")


def test_the_shipped_privacy_text_is_offered_and_not_copied(desk, client):
    publisher, shipped = desk("publisher"), shipped_privacy().replace("\n", "\r\n")
    assert "no access log" in publisher.get(ENGLISH).text
    publisher.post(ENGLISH, {"name": "Atelier", "privacy": shipped, "initial-privacy": shipped})
    assert SiteText.objects.get().privacy == ""
    assert "no access log" in client.get("/en/privacy/").text
    publisher.post(ENGLISH, {"privacy": "Our own", "initial-privacy": shipped})
    assert "<p>Our own</p>" in client.get("/en/privacy/").text
    publisher.post(ENGLISH, {"privacy": "", "initial-privacy": "Our own"})
    assert "no access log" in client.get("/en/privacy/").text


def test_no_edit_is_lost(desk):
    publisher = desk("publisher")
    publisher.post(ENGLISH, {"name": "Theirs", "legal": "Their address"})
    refused = publisher.post(ENGLISH, {"name": "Mine", "initial-name": ""})
    assert "changed this to “Theirs”" in refused.text
    assert 'value="Mine"' in refused.text
    assert 'name="initial-name" value="Theirs"' in refused.text
    publisher.post(ENGLISH, {"name": "Mine", "initial-name": "Theirs"})
    assert SiteText.objects.values_list("name", "legal").get() == ("Mine", "Their address")


def test_an_error_page_has_the_name_without_a_query(db, client, django_assert_num_queries):
    SiteText.objects.create(language_id="de", name="Werkstatt")
    with django_assert_num_queries(0):
        assert "· Switzergame</title>" in client.get("/nothing/here/").text
    client.get("/de/")
    with django_assert_num_queries(0):
        assert "· Werkstatt</title>" in client.get("/nothing/here/").text


def test_saving_says_so_in_plain_words(desk):
    page = desk("publisher").post(ENGLISH, {"name": "Atelier"}, follow=True).text
    assert "Saved: English." in page
    assert "<b>Atelier</b> Editors’ desk" in page


def test_only_a_publisher_changes_the_words(desk):
    assert desk("publisher").get(LIST).text.count("/change/") == 4
    editor = desk("editor")
    assert (editor.get(LIST).status_code, editor.post(ENGLISH, {"name": "Mine"}).status_code) == (403, 403)
