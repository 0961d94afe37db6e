"""The one settings file. Whatever differs between machines comes from the environment."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from csp.constants import NONE, SELF

from config import environment as env
from config.hosting import network
from config.hosting.secret_key import secret_key

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = env.folder("KORTKVELD_DATA") or platformdirs.user_data_path("kortkveld", appauthor=False)
BACKUP_DIR = DATA_DIR / "backups"
SECOND_BACKUP_DIR = env.folder("KORTKVELD_BACKUP_FOLDER")

SECRET_KEY = env.text("KORTKVELD_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = False
OPEN_SIGNUP = env.flag("KORTKVELD_OPEN_SIGNUP")

SITE_URL = env.site_url("KORTKVELD_URL")
SITE_HOST = env.host_of(urlsplit(SITE_URL))
OWN_NAME = env.local_name("KORTKVELD_NAME", "kortkveld")
ALLOWED_HOSTS = list(filter(None, (SITE_HOST, OWN_NAME, *env.host_names("KORTKVELD_HOSTS"), *network.own_names())))
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []

# HTTPS is always a proxy's work.
HTTPS = SITE_URL.startswith("https:")
PROXIES = env.number("KORTKVELD_PROXIES", default=1 if HTTPS else 0)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc or None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
# Over plain http browsers ignore this header, and complain of it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

CONCURRENT_REQUESTS = 12  # that only read
CONCURRENT_WRITES = 8
MAX_REQUEST_BYTES = 32 * 2**20
MAX_SOCKET_MESSAGE_BYTES = 64 * 2**10
SOCKET_PING_SECONDS = 20

SMTP = env.smtp("KORTKVELD_SMTP_URL")
MAIL_CONFIGURED = bool(SMTP)
EMAIL_BACKEND = "config.hosting.mail.EmailBackend"
EMAIL_HOST, EMAIL_PORT = SMTP.get("host", "localhost"), SMTP.get("port", 25)
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = SMTP.get("user", ""), SMTP.get("password", "")
EMAIL_USE_TLS, EMAIL_USE_SSL = SMTP.get("scheme") == "smtp+tls", SMTP.get("scheme") == "smtps"
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.text("KORTKVELD_MAIL_FROM", f"Kortkveld <kortkveld@{SITE_HOST or 'localhost'}>")

# The push services of Chrome and its kin, Firefox, Safari and Edge. A leading dot takes in every name below.
PUSH_HOSTS = env.text("KORTKVELD_PUSH_HOSTS").lower().replace(",", " ").split() or [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
]
PUSH_CONFIGURED = HTTPS
ALERT_DELAY_SECONDS = 10  # in which someone who is about to move needs no telling
# For each kind of alert, the function that words it: see `games.alerts.messages`.
ALERT_WRITERS = {
    **dict.fromkeys(("turn", "nudge", "reminder"), "games.tables.alerting.write_turn"),
    "seat": "games.tables.alerting.write_seat",
    "match": "games.tournaments.alerting.write_match",
}

INSTALLED_APPS = [
    "config",
    "config.runtime",
    "config.ui",
    "accounts",
    "games.alerts",
    "games.ledger",
    "games.ledger.rule_sets",
    "games.ledger.sheets",
    "games.tables",
    "games.tables.chat",
    "games.tables.replays",
    "games.tournaments",
    "games.seasons",
    "games.puzzles",
    "games.athlete",
    "games.kort_og_lang",
    "games.own",
    "games.home",
    "games.tv",
    "games.backoffice",
    "games.demo",
    "games.backoffice.admin_config.KortkveldAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_otp.plugins.otp_totp",
]

MIDDLEWARE = [
    "config.hosting.front_door.FrontDoorMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.ui.language.LocaleMiddleware",
    "config.runtime.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "accounts.middleware.OpenDoorsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.middleware.ActorMiddleware",
    "games.catalog.remembering_middleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["config.runtime.form_tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.actor",
            ],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# A connection for each request and for /healthz, two for the sockets' threads, and one for signing sockets in.
_CONNECTIONS = CONCURRENT_REQUESTS + CONCURRENT_WRITES + 4
DATABASES = {"default": env.database("DATABASE_URL", DATA_DIR / "kortkveld.sqlite3", _CONNECTIONS)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.text("REDIS_URL")
CHANNEL_LAYERS = {"default": env.channel_layer("REDIS_URL")}
# Coroutine functions that `serve` runs for as long as it serves.
BACKGROUND_TASKS = [
    "config.runtime.jobs.watch",
    "config.hosting.backups.automatic.daily",
    "games.tables.unattended.deadlines.watch",
    "games.tables.unattended.turns.watch",
    "games.tables.replays.review.watch",
    "games.alerts.sending.watch",
]
# Deliberately not read from the environment: only another settings module can stack the deck.
SHUFFLE_SOURCE = "games.tables.services.moves.at_random"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "accounts.backends.NameBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "accounts:login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60

OTP_TOTP_ISSUER = "Kortkveld"

AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "accounts.throttle.subject"
AXES_FAILURE_LIMIT = "accounts.throttle.limit"
AXES_LOCKOUT_CALLABLE = "accounts.throttle.lockout_response"
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "pin", "code", "new_password", "email", "csrfmiddlewaretoken"]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "img-src": [SELF, "blob:"],  # a result that the browser has drawn as a picture
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("sv", "Svenska"), ("nb", "Norsk bokmål")]
FORMAT_MODULE_PATH = "config.ui.formats"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.ui.storage.StaticStorage"},
}

LOG_LEVEL = env.choice("KORTKVELD_LOG_LEVEL", "info", ("info", "warning", "error")).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"no repeats": {"()": "config.hosting.logs.NoRepeats"}},
    "formatters": {"plain": {"()": "config.hosting.logs.Formatter"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "level": LOG_LEVEL,
            "formatter": "plain",
            "filters": ["no repeats"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": "INFO"} for name in ("accounts", "config", "games")},
        # Their warnings quote what people typed, and that may be a password or a secret link.
        **{name: {"level": "ERROR"} for name in ("axes", "django.request", "psycopg")},
    },
}
