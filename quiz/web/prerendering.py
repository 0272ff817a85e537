"""Gets a page or a file from the very view that serves it, to be stored on a phone or exported."""

import secrets
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import get_script_prefix, resolve, set_script_prefix

# An exported site does not know its address. In what is rendered for it, each address begins with this
# mark: the export puts the way up to its own folder there, and the service worker puts its scope.
ROOT_MARK = "/__site_root__/"
# Users can type that mark too. So the views get one that nobody knows, and what was typed is escaped.
_PRIVATE_MARK = f"/{secrets.token_hex(16)}/"
_TYPED_MARK = ROOT_MARK.strip("/").encode()
_ESCAPED_UNDERSCORE = {
    "text/html": b"&#95;",
    "application/json": rb"\u005f",
    "application/manifest+json": rb"\u005f",
}


class _StoredRequest(HttpRequest):
    is_export = False


def is_prerendered(request: HttpRequest) -> bool:
    return isinstance(request, _StoredRequest)


def is_export(request: HttpRequest) -> bool:
    return isinstance(request, _StoredRequest) and request.is_export


def prerender(path: str, *, for_export: bool = False, query: dict[str, str] | None = None) -> HttpResponse:
    request = _StoredRequest()
    request.is_export = for_export
    request.method = "GET"
    request.path = request.path_info = path
    request.META["QUERY_STRING"] = urlencode(query or {})
    request.GET = QueryDict(request.META["QUERY_STRING"])
    match = resolve(path)
    prefix = get_script_prefix()  # each thread has its own
    set_script_prefix(_PRIVATE_MARK if for_export else prefix)
    try:
        response: HttpResponse = match.func(request, **match.kwargs)
    finally:
        set_script_prefix(prefix)
    if underscore := _ESCAPED_UNDERSCORE.get(response["Content-Type"].partition(";")[0]):
        response.content = response.content.replace(_TYPED_MARK, _TYPED_MARK.replace(b"_", underscore))
    response.content = response.content.replace(_PRIVATE_MARK.encode(), ROOT_MARK.encode())
    return response
