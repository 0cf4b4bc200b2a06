"""The packages of the browser, the video app and the maps app."""

from ghostei_virtual.system.package import Package

HISTORY_DB = "/data/data/com.android.chrome/app_chrome/Default/History"

_HISTORY_SCHEMA = """
CREATE TABLE urls (
    id INTEGER PRIMARY KEY AUTOINCREMENT, url LONGVARCHAR, title LONGVARCHAR, visit_count INTEGER DEFAULT 0 NOT NULL,
    typed_count INTEGER DEFAULT 0 NOT NULL, last_visit_time INTEGER NOT NULL, hidden INTEGER DEFAULT 0 NOT NULL
);
"""
PAGES_DB = "/data/data/com.android.chrome/databases/pages.db"
"""What a lab has added to the offline web. Chrome has no such table."""
_PAGES_SCHEMA = "CREATE TABLE pages (url TEXT NOT NULL, title TEXT NOT NULL, text TEXT NOT NULL);"

BROWSER = Package("com.android.chrome", databases={HISTORY_DB: _HISTORY_SCHEMA, PAGES_DB: _PAGES_SCHEMA})
VIDEO = Package("com.google.android.youtube")
MAPS = Package("com.google.android.apps.maps")
