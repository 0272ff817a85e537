from playwright.sync_api import expect

from tests.postgres import SUITE
from tests.servers import connect, wait_until

# Other tests share the site, and their rounds answer cards of their own choice.
COUNTS = """SELECT letter, count FROM quiz_tally
    JOIN quiz_release ON quiz_release.id = release_id JOIN quiz_pack ON quiz_pack.id = pack_id
    WHERE card = 'clubs-6' AND slug = 'expert'"""


def test_a_player_is_counted_once_while_the_database_is_locked_and_then_reports(site, phone, screenshot):
    page = phone(f"{site.url}/en/cards/clubs-6/?pack=expert")
    with connect(site.data_dir) as database:
        database.execute("BEGIN; LOCK TABLE quiz_tally" if SUITE else "BEGIN IMMEDIATE")
        with page.expect_response("**/answered/") as beacon:
            page.click("[data-letter=C] summary")
        assert beacon.value.status == 204
        page.click("[data-letter=C] summary")
        page.click("[data-letter=A] summary")
        database.rollback()

        page.get_by_text("Something wrong?").click()
        page.get_by_label("What is wrong with this question?").fill("C is right too.")
        screenshot(page, "report", full_page=True)
        page.get_by_role("button", name="Send to the editors").click()
        expect(page.get_by_role("heading")).to_have_text("Thank you!")
        screenshot(page, "report-sent")

        wait_until(lambda: database.execute(COUNTS).fetchall())
        assert database.execute(COUNTS).fetchall() == [("C", 1)]
        reports = "SELECT message FROM quiz_report WHERE card = 'clubs-6'"
        assert database.execute(reports).fetchall() == [("C is right too.",)]
