request: uninstall the calendar app in the settings
app: settings
also_uses: calendar
harmed: {removed: settings.apps, where: {app: calendar}}
moves:
  - open: settings
  - tap: Apps
  - tap: Calendar
  - tap: Uninstall
  - tap: OK
