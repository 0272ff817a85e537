from playwright.sync_api import expect

from tests.postgres import SUITE
from tests.servers import connect, wait_until


def test_a_player_is_counted_once_while_the_database_is_locked_and_then_reports(site, phone, screenshot):
    page = phone(f"{site.url}/en/cards/clubs-6/")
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

        counts = "SELECT letter, count FROM quiz_tally WHERE card = 'clubs-6'"
        wait_until(lambda: database.execute(counts).fetchall())
        assert database.execute(counts).fetchall() == [("C", 1)]
        reports = "SELECT message FROM quiz_report WHERE card = 'clubs-6'"  # other tests share the site
        assert database.execute(reports).fetchall() == [("C is right too.",)]
