"""Where devices come from: virtual phones, emulators and physical phones."""
