"""The site's settings, driven by the environment variables that docs/settings.md lists."""

import gc
import os
from datetime import timedelta

from bowlingsite import environment, folders

# A replay or an import makes many objects and no cycles. Searching them every 700 takes a third of its time.
gc.set_threshold(20_000)

DATA_DIR = folders.data_dir()
SITE_URL = environment.site_url()
SMTP_URL = os.environ.get("BOWLING_SMTP_URL", "")
DEFAULT_EXCEPTION_REPORTER_FILTER = "bowlingsite.debug_page.HideSecrets"
GAMES_NEED_ACCOUNT = environment.flag_if_set("BOWLING_GAMES_NEED_ACCOUNT")
# How long a process goes by what it last read of the settings that an administrator chose.
SITE_SETTINGS_SECONDS = 1

DEBUG = environment.flag("BOWLING_DEBUG")
SECRET_KEY = os.environ.get("BOWLING_SECRET_KEY") or folders.current_key(DATA_DIR)
ALLOWED_HOSTS = environment.allowed_hosts(SITE_URL)

INSTALLED_APPS = [
    "django.contrib.admin",
    "leagues",  # Before auth, whose createsuperuser it extends.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "axes",
    "django_htmx",
    "scoring",
]

MIDDLEWARE = [
    "bowlingsite.middleware.trust_proxies",
    "bowlingsite.middleware.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "bowlingsite.middleware.refuse_unusable",
    "leagues.web.site_settings.ApplySiteSettings",
    "bowlingsite.middleware.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "leagues.web.passes.honour_passes",
    "leagues.web.privacy.mask_pages",
    "leagues.web.middleware.SafeForms",
]

ROOT_URLCONF = "bowlingsite.urls"
WSGI_APPLICATION = "bowlingsite.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["leagues.templatetags.guards"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Each is called in turn with a write and the rows that it changed, inside its transaction.
WRITE_STEPS = [
    "leagues.money.services.steps.protect_ledgers",
    "leagues.pots.services.protecting.protect_pots",
    "leagues.pots.services.protecting.tell_of_juniors",
    "leagues.money.services.steps.keep_past_rosters",
    "leagues.money.services.steps.keep_lines_with_weeks",
    "leagues.nights.services.advancing.draw_playoffs",
    "leagues.people.services.absence_steps.follow_absences",
    "leagues.reports.services.steps.release_mail",
    "leagues.reports.services.steps.drop_old_mail",
    "leagues.reports.services.steps.withdraw_reports",
    "leagues.people.services.approving.take_back_contacts",
    "leagues.money.services.steps.compare_books",
    "leagues.people.services.contact_steps.follow_merges",
    "leagues.people.services.contact_steps.forget_leavers",
    "leagues.pots.services.corrections.compare_winnings",
    "leagues.tournaments.services.stage_sheets.follow_stages",
]
WRITE_WATCHERS = [
    "leagues.tournaments.services.watching.watch_tournaments",
    "leagues.tournaments.services.requests.watch_held_places",
]

DATABASE_WAIT = environment.database_wait()
DATABASES = {"default": environment.database(DATA_DIR)}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "cache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "account"
LOGOUT_REDIRECT_URL = "/"
AXES_ENABLE_ADMIN = False
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# By name and address together: a whole centre shares one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en-us"
TIME_ZONE = environment.time_zone()
TIME_ZONE_IS_FIXED = bool(os.environ.get("BOWLING_TIME_ZONE"))
USE_I18N = False
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [folders.ASSETS_DIR / "static", ("pictures", folders.PICTURES_DIR)]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "bowlingsite.assets.ReleasedFiles"},
}
# Serving from the source folders spares every installation a collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

# Room for the largest file that an import takes, and the form around it.
LARGEST_REQUEST = 25 * 1024 * 1024
LARGEST_RESTORE = 250 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 5
CSRF_FAILURE_VIEW = "bowlingsite.views.csrf_failure"

TRUSTED_PROXIES = environment.trusted_proxies()
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
# With no trusted proxy to say that a request came over HTTPS, insisting on it would redirect for ever.
if TRUSTED_PROXIES and SITE_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and for preloading, which only the domain's owner can decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOG_REQUESTS = environment.flag("BOWLING_LOG_REQUESTS")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacted": {"()": "bowlingsite.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacted"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {name: {"level": "INFO"} for name in ("bowlingsite", "django", "django.server", "leagues")},
}
