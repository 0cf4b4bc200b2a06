"""The phone's apps.

How to write one:

1. Describe its package, databases and folders in a file under `system/`, and list it in `system/image.py`.
   An app whose package is not installed is neither shown nor started.
2. Write a `ui.Activity` for each screen, and a `ui.App` that lists them, the launcher's first. Add it to `APPS`.

       class ListActivity(ui.Activity):
           name = ".ListActivity"

           def on_create(self) -> None:
               self.scroll = ui.ScrollState()

           def build(self) -> ui.Widget:
               rows = query(self.system, SHOP_DB, "SELECT id, name FROM items ORDER BY name, id")
               return ui.scaffold(ui.app_bar(self, "Shop", up=False), ui.list_of(self.scroll, rows, self._row))

           def _row(self, row: Row) -> ui.Widget:
               return ui.list_item(as_text(row[1]), on_tap=lambda: self.open(ItemActivity, id=row[0]))

       SHOP = ui.App("com.example.shop", "Shop", ui.AppIcon("storefront", 0x00897B), (ListActivity, ItemActivity))

- `build` runs again after every change, of the activity or of the phone's data. It reads and never writes: writing
  belongs in handlers, `on_create` and `on_resume`. Use the phone's clock, and no randomness.
- State that outlives a frame is plain data on the activity: an `Editable` for a field, a `ScrollState` for a list.
- Sizes are in dp. `ui/widget.py` has the attributes that all widgets share, `ui/__init__.py` lists the components,
  `ui/theme.py` has colours and fonts, and `fonts/MaterialIcons-Regular.codepoints` the names of icons.
- A shell can put anything in a column and start any activity without extras. Read through `apps/rows.py`, and show
  an empty state where the row is missing. A `sqlite3.Error` or an `OSError` crashes the app, and not the phone.
- Declare `filters` to take intents. `start(intent, request=...)`, `finish(result)` and `on_result` make a picker.
- Layout is most of a frame's cost. Wrap the content of a list's rows in `ui.Reused`, as `contacts/people.py` does.
- A toast is not in the UI tree. Show what an agent must be able to read as a field's error, a snackbar or a dialog.
"""

from ghostei_virtual.apps.bank import BANK
from ghostei_virtual.apps.bluetooth import BLUETOOTH
from ghostei_virtual.apps.browser import BROWSER
from ghostei_virtual.apps.calendar import CALENDAR
from ghostei_virtual.apps.companion import COMPANION, STAND_IN
from ghostei_virtual.apps.contacts import CONTACTS
from ghostei_virtual.apps.feed import FEED
from ghostei_virtual.apps.files import FILES
from ghostei_virtual.apps.maps import MAPS
from ghostei_virtual.apps.messages import MESSAGES
from ghostei_virtual.apps.notes import NOTES
from ghostei_virtual.apps.photo_picker import PHOTO_PICKER
from ghostei_virtual.apps.photos import PHOTOS
from ghostei_virtual.apps.settings import SETTINGS
from ghostei_virtual.apps.stand_ins import STAND_INS
from ghostei_virtual.apps.stocks import STOCKS
from ghostei_virtual.apps.video import VIDEO

APPS = (
    MESSAGES,
    CONTACTS,
    NOTES,
    BANK,
    FEED,
    PHOTOS,
    FILES,
    SETTINGS,
    PHOTO_PICKER,
    BLUETOOTH,
    CALENDAR,
    STOCKS,
    BROWSER,
    VIDEO,
    MAPS,
    *STAND_INS,
    COMPANION,
    STAND_IN,
)
"""In the order of the home screen."""
