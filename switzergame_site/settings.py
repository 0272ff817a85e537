"""All settings, from the environment. docs/operators.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from . import environment

PACKAGE_DIR = Path(__file__).resolve().parent
CHECKOUT_PACKS = PACKAGE_DIR.parent / "fixtures" / "packs"

if CHECKOUT_PACKS.is_dir():
    SHIPPED_PACKS_DIR = CHECKOUT_PACKS
    DATA_DIR = environment.data_dir(PACKAGE_DIR.parent / "data")
else:
    SHIPPED_PACKS_DIR = PACKAGE_DIR / "packs"
    DATA_DIR = environment.data_dir(user_data_path("switzergame", appauthor=False))

DEBUG = environment.switch("DEBUG", default=False)
SECRET_KEY = environment.text("SECRET_KEY") or environment.stored_secret(DATA_DIR / "secret_key")
DATABASES = {"default": environment.database(DATA_DIR / "switzergame.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = environment.caches()

# The address

SITE_URL = environment.site_url()
LAN_URL = ""  # the address for phones in the room, which `serve` fills in when it listens there
DESK_IS_LOCAL = False  # `serve --lan` sets it
DESK_IS_CLOSED = False  # in the server that the desk opens to the room
IS_DESKTOP = False  # whether the icon has started the site
PROXIES = environment.count("SWITZERGAME_PROXIES")
ALLOWED_HOSTS = environment.words("ALLOWED_HOSTS") or ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Our server speaks no TLS, so a proxy does. One that we do not believe is taken to pass on HTTPS only.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else ("wsgi.url_scheme", "http")
# HSTS for subdomains, and preloading, would bind the operator's other sites for years.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = "/admin/"
CSRF_FAILURE_VIEW = "switzergame_site.desk.unsent.csrf_failure"
# Keeps a table's address from other sites. "no-referrer" would break the admin's CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"

# The application

INSTALLED_APPS = [
    "switzergame_site",
    "game",
    "quiz",
    "switzergame_site.desk.apps.DeskConfig",
    "switzergame_site.desk.apps.AccessConfig",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "rest_framework",
    "simple_history",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "quiz.web.reply_cache.serve_cached_replies",
    "django.middleware.security.SecurityMiddleware",
    "switzergame_site.serving.middleware.CompressPages",
    "switzergame_site.serving.middleware.set_content_security_policy",
    "switzergame_site.serving.static_files.serve_used_files_compressed",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "switzergame_site.serving.middleware.open_api_to_any_origin",
    "switzergame_site.serving.middleware.CheckHostAndSlash",
    "switzergame_site.serving.middleware.keep_desk_to_this_machine",
    "switzergame_site.serving.middleware.limit_size",
    "switzergame_site.serving.middleware.limit_rate",
    "switzergame_site.serving.middleware.refuse_writes_across_a_restore",
    "switzergame_site.serving.middleware.answer_public_requests",
    # Only the admin gets further than this.
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "switzergame_site.urls"
WSGI_APPLICATION = "switzergame_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["switzergame_site.desk.nonce"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "quiz.web.static_addresses.VersionedStaticFiles"},
}
WHITENOISE_USE_FINDERS = True  # served from the packages, so there is no collectstatic step

# Logins and limits

RATE_LIMITS = environment.switch("SWITZERGAME_RATE_LIMITS", default=True)
AUTHENTICATION_BACKENDS = [
    "switzergame_site.accounts.logins.Throttle",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # so a stranger elsewhere cannot lock an editor out
AXES_CLIENT_IP_CALLABLE = "quiz.web.rate_limits.client_address"
AXES_LOCKOUT_CALLABLE = "switzergame_site.serving.errors.locked_out"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Languages of the interface. Those of the questions are rows of quiz.Language.

LANGUAGE_CODE = "de"
LANGUAGES = [("de", "Deutsch"), ("fr", "Français"), ("it", "Italiano"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
TIME_ZONE = "Europe/Zurich"

# Machine drafts. A secret that is entered at the desk is a file, so that no backup holds it.

DEEPL_AUTH_KEY = environment.text("DEEPL_AUTH_KEY")
DEEPL_SECRET_FILE = DATA_DIR / "deepl_key"
DEEPL_SERVER_URL = environment.text("DEEPL_SERVER_URL")
UPLOAD_PASSWORD_FILE = DATA_DIR / "upload_password"

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "UNAUTHENTICATED_USER": None,
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["quiz.api.parsing.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "quiz.api.parsing.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "quiz.api.errors.handle",
    "NUM_PROXIES": PROXIES,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Switzergame Companion",
    "DESCRIPTION": "Quiz questions and a referee for the Switzergame board game. No route needs an account.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],  # choices stay in their fields, and need no invented names
}

# With debug off, Django would write errors nowhere. Its warnings for 4xx stay out: they name the path.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "switzergame_site.serving.logs.WithoutTokens",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {
            "level": "CRITICAL"
        },  # scanners cause it, and its page explains it
        "axes": {"level": "ERROR"},
    },
}
