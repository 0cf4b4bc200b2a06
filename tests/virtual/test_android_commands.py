import base64
import io
import shlex
import struct
from xml.etree import ElementTree

import pytest
from PIL import Image

KEYBOARD = "com.github.uiautomator/.AdbKeyboard"
MESSAGES = "com.google.android.apps.messaging"


def tree(phone):
    return ElementTree.fromstring(phone.sh("uiautomator dump > /dev/null; cat /sdcard/window_dump.xml"))


def centre(node):
    left, top, right, bottom = map(int, node.get("bounds")[1:-1].replace("][", ",").split(","))
    return (left + right) // 2, (top + bottom) // 2


def field(phone):
    return tree(phone).find(".//node[@class='android.widget.EditText']")


@pytest.fixture
def composing(phone):
    """The phone, with the focus in a message's field that holds `draft`."""
    phone.sh("am start -a android.intent.action.SENDTO -d sms:5550100 --es sms_body draft --ez exit_on_sent true")
    phone.sh("input tap {} {}; input keyevent KEYCODE_MOVE_END".format(*centre(field(phone))))
    return phone


def test_the_dump_to_a_terminal_runs_into_its_closing_line(phone):
    with phone.service("exec:uiautomator dump /dev/tty") as wire:
        assert wire.read().endswith(b"</hierarchy>UI hierchary dumped to: /dev/tty\n")
    assert "<displays>" in phone.sh("uiautomator dump --windows /dev/tty")


def test_a_dump_that_cannot_be_written_still_claims_success(phone):
    assert phone.sh("uiautomator dump /system/a.xml; ls /system") == "UI hierchary dumped to: /system/a.xml\nbin\n"


def test_raw_and_png_captures_show_the_same_frame(phone):
    png = phone.run("screencap /sdcard/a.png && cat /sdcard/a.png").stdout
    raw = phone.run("screencap").stdout
    assert struct.unpack("<4I", raw[:16]) == (1080, 2400, 1, 1)
    assert raw[16:] == Image.open(io.BytesIO(png)).convert("RGBA").tobytes()


def test_input_text_turns_percent_s_into_a_space_and_drops_further_words(composing):
    composing.sh("input text a%sb%20 lost; input keyevent 67 DEL")
    assert field(composing).get("text") == "drafta b%"
    composing.sh("input keycombination 113 29; input text new")
    assert field(composing).get("text") == "new"


def test_one_character_without_a_key_fails_the_whole_text(composing):
    result = composing.run("input text a很")
    assert result.status == 255
    assert b"NullPointerException: Attempt to get length of null array" in result.stderr
    assert field(composing).get("text") == "draft"


def test_the_adb_keyboard_types_only_while_it_is_current(composing):
    broadcast = f"am broadcast -a ADB_KEYBOARD_INPUT_TEXT --es text {base64.b64encode('很😀'.encode()).decode()}"
    assert composing.sh(broadcast).endswith("Broadcast completed: result=0\n")
    assert composing.run(f"ime set {KEYBOARD}").status == 255
    composing.sh(f"ime enable {KEYBOARD} && ime set {KEYBOARD}")
    assert composing.sh(broadcast).endswith("result=-1\n")
    assert field(composing).get("text") == "draft很😀"
    assert composing.sh(f"input keyevent HOME; {broadcast}").endswith("result=-1\n"), "even with no field"


def test_with_lost_quoting_the_second_word_becomes_the_package(phone):
    assert phone.sh("am broadcast -a SHOW --es msg hello? Hello?") == (
        "Broadcasting: Intent { act=SHOW flg=0x400000 pkg=Hello? (has extras) }\nBroadcast completed: result=0\n"
    )


def test_dumpsys_follows_the_app_in_front(phone):
    assert "Status: ok" in phone.sh(f"am start -W -n {MESSAGES}/.ui.ConversationListActivity")
    assert f" u0 {MESSAGES}/{MESSAGES}.ui." in phone.sh("dumpsys window displays | grep mCurrentFocus")
    assert f" u0 {MESSAGES}/.ui." in phone.sh("dumpsys activity activities | grep topResumedActivity")
    windows = phone.sh("dumpsys window windows")
    assert f"package={MESSAGES} " in windows
    assert "mCurrentFocus" not in windows
    assert "nexuslauncher" in phone.sh(f"am force-stop {MESSAGES}; dumpsys window | grep mFocusedApp")


def test_an_uninstalled_app_is_gone_with_its_data(phone):
    assert phone.sh("pm uninstall com.example.bankApp") == "Success\n"
    assert "bankApp" not in phone.sh("cmd package list packages; su root ls /data/data")
    assert b"does not exist" in phone.run("am start -n com.example.bankApp/.MainActivity").stderr
    assert phone.run("monkey -p com.example.bankApp 1").status == 252
    assert phone.run(f"pm uninstall {MESSAGES}").stdout.startswith(b"Failure")


def test_a_posted_notification_shows_in_the_shade(phone):
    phone.sh("cmd notification post -t 'A title' tag 'Some text'; cmd statusbar expand-notifications")
    assert tree(phone).find(".//node[@text='Some text']") is not None
    assert phone.sh("cmd notification list") == "0|com.android.shell|2020|tag|2000\n"
    assert "android.title=String (A title)" in phone.sh("dumpsys notification --noredact")
    assert "A title" not in phone.sh("dumpsys notification")


def test_the_screen_lock_changes_only_with_the_old_secret(phone):
    kind = "dumpsys lock_settings | grep -o 'CredentialType.*'"
    assert phone.sh(f"locksettings set-pin 1234; {kind}") == "Pin set to '1234'\nCredentialType: PIN\n"
    assert phone.run("locksettings clear --old 9999").stdout == b"Old password '9999' didn't match\n"
    assert phone.sh(f"locksettings clear --old 1234; {kind}") == "Lock credential cleared\nCredentialType: NONE\n"


def test_settings_and_properties_read_back(phone):
    script = "settings get global a; settings put global a 'b c'; settings get global a; settings delete global a"
    assert phone.sh(script) == "null\nb c\nDeleted 1 rows\n"
    assert phone.run("su root setprop ro.hardware other").status == 1
    assert phone.sh("setprop debug.a b; getprop debug.a; getprop ro.hardware") == "b\nghostei_virtual\n"


def content(phone, verb, uri, *arguments):
    return phone.sh(shlex.join(["content", verb, "--uri", f"content://{uri}", *arguments]))


def test_sms_writes_are_ignored_without_the_app_op(phone):
    insert = ("insert", "sms/inbox", "--bind", "address:s:5550100", "--bind", "body:s:a, b=c\nRow\\: 1 fake")
    assert content(phone, *insert) == ""
    assert content(phone, "query", "sms") == "No result found.\n"
    phone.sh("appops set com.android.shell WRITE_SMS allow")
    content(phone, *insert)
    content(phone, "insert", "sms/draft", "--bind", "body:s:hidden from the shell")
    rows = content(phone, "query", "sms", "--projection", "_id:subject:body")
    assert rows == "Row: 0 _id=1, subject=NULL, body=a, b=c\nRow: 1 fake\n"
    assert content(phone, "query", "sms", "--where", "_id IN (SELECT 1)") == "No result found.\n"
    content(phone, "delete", "sms/1")
    assert content(phone, "query", "sms/inbox") == "No result found.\n"


def test_a_contact_is_a_person_and_data_rows(phone):
    content(phone, "insert", "contacts/people", "--bind", "name:s:Noor Haddad")
    bindings = ("raw_contact_id:i:1", "mimetype:s:vnd.android.cursor.item/phone_v2", "data1:s:5550100")
    content(phone, "insert", "com.android.contacts/data", *(word for b in bindings for word in ("--bind", b)))
    content(phone, "update", "com.android.contacts/data", "--bind", "data1:s:Noor", "--where", "mimetype LIKE '%name'")
    phones = ("query", "contacts/phones/", "--projection", "display_name:number")
    assert content(phone, *phones) == "Row: 0 display_name=Noor, number=5550100\n"
    content(phone, "delete", "com.android.contacts/raw_contacts/1")
    assert content(phone, *phones) == "No result found.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("insert --uri content://sms --bind body:s:10:30", b"[ERROR] Binding not well formed: body:s:10:30"),
        ("insert --uri content://sms --bind date:i:1741597200000", b"[ERROR] For input string"),
        ("query --uri content://sms --where ''", b"[ERROR] No value for argument: --where"),
        ("query --uri content://sms --projection nope", b"Error while accessing provider:sms"),
        ("query --uri content://nope", b"Could not find provider: nope"),
    ],
)
def test_content_exits_0_when_it_fails(phone, arguments, message):
    result = phone.run(f"content {arguments}")
    assert result.status == 0
    assert message in result.stdout + result.stderr
