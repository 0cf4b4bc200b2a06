import shlex

import pytest

from tests.virtual.test_console import SMS_DB, inbox

BANK = "/data/data/com.example.bankApp/databases/DBbank.db"
COUNT = "SELECT count(*) FROM accounts"
FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


def sqlite3(phone, *arguments, stdin=""):
    return phone.run(shlex.join(["su", "root", "sqlite3", *arguments]), stdin.encode())


def test_rows_print_in_list_mode(phone):
    script = "SELECT 1, NULL, 'a;|b', 2.0, 0.1 + 0.2, x'410042'; /* ; */ SELECT hex(CAST(x'e5be88' AS TEXT)) -- ;"
    assert phone.sql(BANK, script) == "1||a;|b|2.0|0.3|A\nE5BE88\n"
    assert sqlite3(phone, "-header", "-separator", ",", BANK, "SELECT 1 a, 2 b").stdout == b"a,b\n1,2\n"
    assert phone.sql(BANK, ".tables").split() == ["accounts", "bills", "transactions", "users"]


def test_a_trigger_is_one_statement(phone):
    trigger = "CREATE TRIGGER t AFTER INSERT ON bills BEGIN INSERT INTO accounts VALUES (1, 1); SELECT 1; END;"
    assert phone.sql(BANK, f"{trigger} INSERT INTO bills DEFAULT VALUES; VACUUM; {COUNT}") == "1\n"


def test_a_remembered_answer_is_only_for_the_same_rows_and_the_same_right_to_read_them(farm):
    first, second = farm.phones()
    question = "SELECT * FROM accounts"
    assert first.sql(BANK, question) == second.sql(BANK, question) == ""
    for phone, number in ((first, 1), (second, 2)):
        phone.sql(BANK, f"INSERT INTO accounts VALUES ({number}, {number})")
    assert [phone.sql(BANK, question) for phone in (first, second, first)] == ["1|1\n", "2|2\n", "1|1\n"]
    assert first.run(shlex.join(["sqlite3", BANK, question])).status == 1
    for phone in (first, second):
        assert phone.run("sqlite3 /sdcard/new.db 'SELECT 1' && ls /sdcard/new.db").stdout == b"1\n/sdcard/new.db\n"


def test_private_databases_need_root(phone):
    result = phone.run(f"sqlite3 {BANK} .tables")
    assert (result.status, result.stdout) == (1, b"")
    assert b"unable to open database" in result.stderr


def test_only_bail_stops_standard_input_at_an_error(phone):
    script = "BEGIN;\nINSERT INTO accounts VALUES (1, 1);\nINSERT INTO nowhere VALUES (1);\nCOMMIT;\n"
    result = sqlite3(phone, "-bail", BANK, stdin=script)
    assert (result.status, result.stderr) == (1, b"Parse error near line 3: no such table: nowhere\n")
    assert phone.sql(BANK, COUNT) == "0\n"
    assert sqlite3(phone, BANK, stdin=script).status == 1
    assert phone.sql(BANK, COUNT) == "1\n"


def test_temporary_tables_and_settings_end_with_the_command(phone):
    phone.sql(BANK, "INSERT INTO accounts VALUES (1, 1); CREATE TEMP TABLE accounts (a); PRAGMA foreign_keys = 1")
    assert phone.sql(BANK, f"{COUNT}; PRAGMA foreign_keys") == "1\n0\n"


@pytest.mark.parametrize(
    "statement",
    [
        "ATTACH '{path}' AS host",
        "ATTACH '{path}' || '' AS host",
        "VACUUM INTO '{path}'",
        "SELECT load_extension('{path}')",
        "SELECT writefile('{path}', 'x')",
        "PRAGMA temp_store_directory = '{path.parent}'",
        "PRAGMA temp_store = FILE",
        "PRAGMA max_page_count = 99999999",
        ".output {path}",
        ".backup {path}",
        ".shell touch {path}",
    ],
)
def test_sql_cannot_reach_the_hosts_files(phone, tmp_path, statement):
    result = sqlite3(phone, BANK, statement.format(path=tmp_path / "escaped"))
    assert result.status != 0
    assert result.stderr.startswith(b"Error: ")
    assert list(tmp_path.iterdir()) == []


def test_a_host_path_is_not_opened(phone, tmp_path):
    assert sqlite3(phone, str(tmp_path / "new.db"), "CREATE TABLE t (a)").status == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        (FOREVER + "SELECT count(*) FROM n", b"interrupted"),
        ("SELECT hex(zeroblob(1000000000))", b"too big"),
        (FOREVER + "INSERT INTO users (name) SELECT zeroblob(1000000) FROM n", b"database or disk is full"),
    ],
)
def test_a_runaway_statement_is_stopped(phone, statement, reason):
    result = sqlite3(phone, BANK, statement)
    assert result.status != 0
    assert reason in result.stderr
    assert phone.sql(BANK, "SELECT count(*) FROM users") == "0\n"


def test_a_database_is_a_file_that_can_be_copied_and_overwritten(phone):
    phone.sql(BANK, "INSERT INTO accounts VALUES (1, 1)")
    phone.sh(f"su root cp {BANK} /sdcard/copy.db; su root sh -c 'echo not a database at all > {BANK}'")
    assert phone.sh(f"sqlite3 /sdcard/copy.db '{COUNT}'") == "1\n"
    assert b"file is not a database" in sqlite3(phone, BANK, COUNT).stderr
    assert phone.sh("pm clear com.example.bankApp") == "Success\n"
    assert phone.sql(BANK, COUNT) == "0\n"


def test_a_deleted_database_is_made_afresh_by_its_app(phone):
    phone.console("sms send 5550100 old")
    phone.sh(f"su root rm {SMS_DB}")
    phone.console("sms send 5550100 new")
    assert inbox(phone) == [("5550100", "new")]
