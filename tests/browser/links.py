def follow(page, name):
    """Playwright's tap does not wait for the next page, and the test would go on with the old one."""
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).tap()


def go_back(page):
    """A page that comes from the back/forward cache has no load event to wait for."""
    page.go_back(wait_until="commit")


def hold_back(file):
    """A script for a page, whose requests for that file then wait until `letThrough()`."""
    return f"""{{
        const [send, wait] = [fetch, new Promise((resolve) => (window.letThrough = resolve))];
        window.fetch = async (address, options) => {{
            if (!address.endsWith("{file}")) return send(address, options);
            await wait;
            return send(address, {{ ...options, signal: null }});
        }};
    }}"""
