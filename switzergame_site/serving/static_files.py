"""What stands in front of WhiteNoise: which files are served, and their compression."""

import gzip
from io import BytesIO

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.utils.cache import patch_vary_headers

from quiz.web.reply_cache import Handler
from quiz.web.static_addresses import without_version

# The libraries bring megabytes that no page links to.
USED = (
    "admin/",
    "game/",
    "quiz/",
    "site/",
    "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui.css",
    "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js",
)
UNUSED_FOLDERS = ("admin/css/vendor/", "admin/js/vendor/select2/", "admin/img/gis/")
UNUSED_ENDINGS = (".map", ".LICENSE.txt")


def is_used(name: str) -> bool:
    return name.startswith(USED) and not name.startswith(UNUSED_FOLDERS) and not name.endswith(UNUSED_ENDINGS)


def serve_used_files_compressed(get_response: Handler) -> Handler:
    """Compresses each file once, as the largest takes as long as a thousand lookups."""
    compressed: dict[tuple[str, str], bytes] = {}

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(settings.STATIC_URL):
            return get_response(request)
        request.path_info = without_version(request.path_info)
        if not is_used(request.path_info.removeprefix(settings.STATIC_URL)):
            raise Http404
        # The ETag of a compressed file is weak, and WhiteNoise compares it exactly.
        known = request.META.get("HTTP_IF_NONE_MATCH", "")
        if known:
            request.META["HTTP_IF_NONE_MATCH"] = known.removeprefix("W/")
        response = get_response(request)
        patch_vary_headers(response, ["Accept-Encoding"])
        if response.status_code == 304 and known.startswith("W/"):
            response["ETag"] = known
        wants_gzip = request.method == "GET" and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        if wants_gzip and response.status_code == 200 and isinstance(response, FileResponse):
            version = (request.path_info, response["ETag"])
            if version not in compressed:
                compressed[version] = gzip.compress(response.getvalue(), compresslevel=6, mtime=0)
            response.streaming_content = BytesIO(compressed[version])
            response["Content-Length"] = len(compressed[version])
            response["Content-Encoding"] = "gzip"
            response["ETag"] = f"W/{response['ETag']}"
        return response

    return middleware
