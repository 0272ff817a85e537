from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.servers import Server

from .stored_copy import retiring_code
from .test_desk import ACCOUNTS, log_in


@pytest.mark.slow
def test_each_download_has_the_address_that_stands_in_the_form(tmp_path, phone, screenshot):
    with Server(tmp_path) as server:
        server.run_code(ACCOUNTS + retiring_code("classic"))
        desk = log_in(phone, server, "publisher")
        desk.goto("/admin/website/")
        for address in ("first@example.org", "second@example.org", ""):
            desk.locator("[name=report_address]").fill(address)
            with desk.expect_download(timeout=120_000) as download:
                desk.get_by_role("button", name="Download as website").click()
            expect(desk.locator("#download-asked")).to_be_visible()
            with ZipFile(download.value.path()) as archive:
                page = archive.read("en/cards/hearts-8/index.html").decode()
            assert (f"mailto:{address}" in page) == bool(address)
        screenshot(desk, "website-download", full_page=True)
