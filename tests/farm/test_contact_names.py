import pytest

from ghostei_farm.apps.contacts import Person, people_named

PEOPLE = [Person(name=name) for name in ("Hugo Lindqvist", "Tomás Reyes", "Ana", "Ana Reyes", "Dr. Mei-Ling O'Hara")]


@pytest.mark.parametrize(
    ("name", "fits"),
    [
        *((name, ["Hugo Lindqvist"]) for name in ("Hugo", " hugo  LINDQVIST ", "Lindqvist", "Lindqvist, Hugo")),
        ("Tomas", ["Tomás Reyes"]),
        ("Mei Ling O’Hara", ["Dr. Mei-Ling O'Hara"]),
        ("ana", ["Ana"]),
        ("Reyes", ["Tomás Reyes", "Ana Reyes"]),
        *((name, []) for name in ("Hug", "Hugo Reyes", "", "?")),
    ],
)
def test_a_name_fits_the_contacts_that_have_all_its_words(name, fits):
    assert [person.name for person in people_named(name, PEOPLE)] == fits
