import pytest

from tests.servers import Server, manage

SITE = {"SITE_URL": "https://quiz.example.org"}
HOST = {"Host": "quiz.example.org"}


@pytest.mark.slow
def test_the_deployment_check_is_clean(tmp_path):
    result = manage(tmp_path, "check", "--deploy", "--fail-level", "INFO", env=SITE)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("proxies", "plain_status"), [("1", 301), pytest.param("0", 200, marks=pytest.mark.slow)]
)
def test_behind_a_proxy(tmp_path, proxies, plain_status):
    with Server(tmp_path, env=SITE | {"SWITZERGAME_PROXIES": proxies}) as server:
        for _ in range(2):  # the second reply is a kept one
            page = server.get("/de/", HOST | {"X-Forwarded-Proto": "https"})
            assert (page.status, page.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
        assert server.get("/de/", HOST).status == plain_status
        assert server.get("/de/", {"Host": "other.example.org", "X-Forwarded-Proto": "https"}).status == 400
        login = server.get("/admin/login/", HOST | {"X-Forwarded-Proto": "https"})
        assert "Secure" in login.headers["Set-Cookie"]
