import os
import re
from collections.abc import Callable, Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "switzergame_site.settings")

django_application = get_wsgi_application()


def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
    """The site as a WSGI application. Django reads the content type before any middleware runs."""
    if content_type := environ.get("CONTENT_TYPE"):
        # Django would decode the query in that charset, and the reply would be kept for everybody.
        environ["CONTENT_TYPE"] = re.sub(r"(?i);\s*charset[^;]*", "", content_type)
    return django_application(environ, start_response)
