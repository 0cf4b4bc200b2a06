from ghostei_virtual.system.notes import NOTES_DB
from tests.virtual.ui.screen import AWKWARD, ESCAPE, OMAR, Screen, centre, furnished


def test_a_new_note_is_saved_as_it_is_typed():
    screen = Screen()
    screen.tap("Notes", "cross-fade-icon-current")
    screen.display.tap(*centre(screen.all("cross-fade-icon-current")[1]))
    assert screen.sql(NOTES_DB, "SELECT * FROM notes") == []
    screen.fill("Add title", "Plan")
    screen.fill("Add body", AWKWARD)
    assert screen.sql(NOTES_DB, "SELECT length(id), title, body, is_todo FROM notes") == [(32, "Plan", AWKWARD, 0)]
    screen.tap("Navigate up", "Add new", "New note")
    screen.display.type_text("Second")
    assert sorted(screen.sql(NOTES_DB, "SELECT title FROM notes")) == [("Plan",), ("Second",)]


def test_the_list_hides_a_notes_body_and_its_page_shows_all_of_it():
    screen = Screen()
    body = "\n".join(f"Line {number}" for number in range(100))
    screen.add_note("Long", body)
    screen.tap("Notes")
    assert "Line 0" not in screen.display.dump()
    screen.tap("Long")
    assert screen.texts("joplin-container-content") == [body]
    top = screen.display.screenshot()
    screen.swipe_up()
    assert screen.display.screenshot() != top


def test_editing_continues_at_the_end_and_a_new_title_keeps_the_body():
    screen = furnished()
    screen.tap("Notes", "Groceries", "Edit")
    screen.display.type_text("\nTea")
    screen.press(ESCAPE)
    screen.tap("Navigate up", "Groceries")
    screen.fill("Groceries", "Shopping")
    assert screen.sql(NOTES_DB, "SELECT title, body FROM notes") == [("Shopping", "Milk\nEggs\nTea")]


def test_a_note_is_shared_through_messages():
    screen = furnished()
    screen.tap("Notes", "Groceries", "Actions", "Share", "Messages", "Omar Reyes", "Send SMS")
    assert screen.sent() == [(OMAR, "Groceries\n\nMilk\nEggs")]


def test_search_looks_in_bodies_and_delete_takes_only_the_open_note():
    screen = furnished()
    screen.add_note("Ideas", "A kite")
    screen.tap("Notes", "Search")
    screen.display.type_text("eggs")
    assert not screen.all("Ideas")
    screen.tap("Groceries", "Actions", "Delete", "Delete")
    assert screen.sql(NOTES_DB, "SELECT title, deleted_time > 0 FROM notes") == [("Groceries", 1), ("Ideas", 0)]
    assert not screen.all("Groceries")


def test_a_to_do_is_ticked_in_the_list():
    screen = furnished()
    screen.tap("Notes", "Groceries", "Actions", "Convert to todo", "Navigate up", "to-do: Groceries")
    assert screen.sql(NOTES_DB, "SELECT is_todo, todo_completed FROM notes") == [(1, screen.system.clock.now_ms())]
