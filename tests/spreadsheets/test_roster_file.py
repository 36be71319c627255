from pathlib import Path

import pytest

from scorekeeper.errors import Invalid
from scorekeeper.spreadsheets.files.encoding import ENCODINGS
from scorekeeper.spreadsheets.files.writing import write_xlsx
from scorekeeper.spreadsheets.roster import read_pasted_roster
from tests.helpers.sheets import read_list, stored_roster, warnings_of

SAMPLES = Path(__file__).parents[1] / "cases" / "files"
EIGHT = [
    "Zoë Müller",
    "José Peña",
    "Ann O'Neil",
    "Åsa Lind",
    "Mary-Jo Kay",
    "Bob Smith, Jr.",
    "Dee Wu",
    "Ed Roy",
]


def pasted(text, pairs=False):
    return read_pasted_roster(text, pairs).lines


@pytest.mark.parametrize(
    "name", ["roster.csv", "roster-windows.csv", "roster-first-last.txt", "roster-no-header.txt"]
)
def test_samples(name):
    assert stored_roster((SAMPLES / name).read_bytes()) == EIGHT


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\rBo Wu, Jr.",
        "Name\nAnn Lee\nBo Wu, Jr.",
        "Tuesday club, players\nName\n-----\nAnn Lee\nBo Wu, Jr.\nTotal: 2",
        "Tuesday club\n\nAnn Lee\nBo Wu, Jr.",
        "Coming tonight:\n1. Ann Lee\n2) Bo Wu, Jr.",
        "```\n- Ann Lee\n• Bo Wu, Jr.\n```",
        "Ann Lee, Bo Wu, Jr.",
        "Ann Lee; Bo Wu, Jr.",
        'name\n"Ann\nLee"\n"Bo Wu, Jr."',
        "ANN LEE\nBo Wu, Jr.\nann lee\nAnn  Lee",
        "Ann\tLee\nBo\tWu, Jr.",
        '1,Ann Lee,555-0101,ann@example.org\n2,"Bo Wu, Jr.",555-0102,',
        "Ann Lee;Member\nBo Wu, Jr.;Member",
        "Players\nPlayer No.;Player;Paid\n1;Ann Lee;yes\n2;Bo Wu, Jr.;no\n3;;",
        "sep=|\nSURNAME|first_name\nLee|Ann\nWu, Jr.|Bo",
        "Name;Surname\nAnn;Lee\nBo;Wu, Jr.",
    ],
)
def test_lists_as_people_type_them(text):
    assert pasted(text) == ["Ann Lee", "Bo Wu, Jr."]


@pytest.mark.parametrize(
    "names",
    [["Lee, Ann", "Wu, Bo"], ["Lee, Ann"], ["Ann (club chair)", "Bo"], ['"Bud" Lee', "Player 1"], ["Bo"]],
)
def test_names_stay_whole(names):
    assert pasted("\n".join(names)) == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman"])
def test_western_encodings(encoding):
    assert stored_roster("\n".join(EIGHT).encode(encoding)) == EIGHT


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le"])
def test_cyrillic(encoding):
    names = ["Пётр Иванов", "Ольга Ким", "Ed Roy"]
    assert stored_roster("\n".join(names).encode(encoding)) == names


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Małgorzata", "cp1250"), ("Νίκος Παππάς", "cp1253"), ("Ольга Иванова", "koi8-r"), ("José", "cp850")],
)
def test_another_code_page_is_never_read_in_silence_and_can_be_named(text, encoding):
    data = f"Name\n{text}".encode(encoding)
    try:
        preview, (name,), _ = read_list(data)
    except Invalid as refusal:
        assert refusal.errors[0].field == "encoding"
    else:
        (warning,) = preview.warnings
        assert warning.field == "encoding" and ENCODINGS[preview.encoding] in warning.message
        assert name in warning.message
    assert stored_roster(data, encoding=encoding) == [text]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_on_offer_is_taken_when_named(encoding):
    name = next(name for name in "é日łЖλאبก" if name.encode(encoding, "ignore")) * 3
    found = read_list(f"Name\n{name}".encode(encoding), encoding=encoding)
    assert (found.lines, found.preview.encoding) == ([name], encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("names", [["x1", "=1+1"], ["李明", "😀 Al", "Ян Ли"], ["Émile"]])
def test_unicode_is_read_as_it_stands(names, encoding):
    found = read_list("\n".join(["Name", *names]).encode(encoding))
    assert (found.lines, found.preview.encoding, warnings_of(found)) == (names, None, "")


def test_a_workbook_gives_its_sheet_of_players():
    sheets = {
        "Notes": [["Bring cake"]],
        "Left": [["Name"], ["Cy"]],
        "Roster": [[], [None, "Ann"], [None, "Bo"]],
    }
    found = read_list(write_xlsx(sheets))
    assert (found.lines, warnings_of(found)) == (["Ann", "Bo"], "Tabs left out: “Notes”, “Left”.")


@pytest.mark.parametrize("unknown", [b"TBD", b"needs partner", b"Looking for a partner"])
def test_a_partner_may_be_in_two_columns_or_still_unknown(unknown):
    in_parts = b"Name,Partner first name,Partner last name\nAnn Lee,Bo,Wu\nCy Day,,"
    to_come = b"Name,Partner\nAnn Lee,Bo Wu\nCy Day," + unknown
    assert stored_roster(in_parts, True) == stored_roster(to_come, True) == ["Ann Lee & Bo Wu", "Cy Day"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no names"),
        ("Name,Phone\nAnn,1\n,555-0101", "Line 3: The name is missing"),
        ("Name,Phone\nAnn,1\nBo Wu, Jr.,555", "Line 3: This has more cells"),
        ("Name,Phone\nAnn,1\nBo Wu, Jr.,", "Line 3: This has more cells"),
        ('Name,Phone\n"Ann,1\nBo,2', "Line 2: A quotation mark"),
        ("Ann\n" + "x" * 101, "Line 2: .*100 characters"),
        ("Ann Lee\tBo Wu\nCy Day\tDi Fox", "hold players too"),
        ("Name,Name\nAnn,Bo", "Two columns"),
    ],
)
def test_faults(text, message):
    with pytest.raises(Invalid, match=message):
        pasted(text)


def test_a_whole_club_on_one_line():
    names = [f"Player Number {number}" for number in range(120)]
    assert pasted(", ".join(names)) == names


@pytest.mark.parametrize(
    "text",
    [
        "Player,Partner\nAnn Lee,Bo Wu\nCy Day,Di Fox\nEd Roy,",
        "Our pairs\n\nTeam\tPlayer 1\tPlayer 2\n1\tAnn Lee\tBo Wu\n2\tCy Day\tDi Fox\n3\tEd Roy",
        "Team,Name\nAces,Ann Lee\nKings,Cy Day\naces,Bo Wu\nKings,Di Fox\n,Ed Roy",
        "Ann Lee & Bo Wu\nCy Day & Di Fox\nEd Roy",
    ],
)
def test_fixed_pairs_are_read_from_columns_or_teams(text):
    assert stored_roster(text.encode(), pairs=True) == ["Ann Lee & Bo Wu", "Cy Day & Di Fox", "Ed Roy"]


def test_two_bare_columns_are_not_guessed_to_be_pairs_or_whole_names():
    with pytest.raises(Invalid, match="Ann & Bo"):
        pasted("Ann\tBo\nCy\tDi", pairs=True)


def test_pasted_names_above_a_heading_are_not_dropped():
    with pytest.raises(Invalid, match="Line 3"):
        pasted("Ann Lee\nBo Wu\nName\nCy Day")
    assert pasted("Tuesday club\nName\nCy Day") == ["Cy Day"]


def test_a_sheet_of_pairs_does_not_hide_a_sheet_of_single_names():
    sheets = {"Monday": [["Player", "Partner"], ["Ann Lee", "Bo Wu"]], "Spares": [["Name"], ["Cy; Day"]]}
    assert stored_roster(write_xlsx(sheets), pairs=True) == ["Ann Lee & Bo Wu", "Cy; Day"]


def read(text, pairs=False, **choices):
    """Returns the names that the API would store, and its warnings as one text."""
    return stored_roster(text, pairs, **choices), warnings_of(read_list(text, pairs, **choices))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Players,Name|10,Ann|12,Bo", ["Ann", "Bo"]),
        ("First,Last Initial|Mary,S|Mary,K", ["Mary S", "Mary K"]),
        ("Player 1,Player 2|Ann,Bo|Cy,-", ["Ann", "Bo", "Cy"]),
        ("Name,Partner|Ann,Bo|Bo,Ann", ["Ann", "Bo"]),
        ("Name,Partner|Ann,yes|Bo,no", ["Ann", "Bo"]),
        ("First,Last,Partner first name,Partner last name|Ann,Lee,Bo,Wu", ["Ann Lee", "Bo Wu"]),
    ],
)
def test_every_column_of_names_is_read(text, names):
    assert read(text) == (names, "")


@pytest.mark.parametrize(
    "text",
    [
        "Team,Name|Aces,Ann|,Bo|Kings,Cy|,Di|,Ed",
        "Name,Partner|Ann,Bo|Bo,Ann|Cy,Di|Di,Cy|Ed,",
    ],
)
def test_pairs_written_once_or_twice(text):
    assert read(text, pairs=True) == (["Ann & Bo", "Cy & Di", "Ed"], "")


@pytest.mark.parametrize(
    "text",
    [
        "Zawodnik;Telefon|Anna Nowak;555 01|Jan Kos;555 02",
        "Imię i nazwisko|Anna Nowak|Jan Kos",
        "Zawodnik|Anna Nowak|Jan Kos",
        "Lp.;Imię;Nazwisko|1;Anna;Nowak|2;Jan;Kos",
    ],
)
def test_a_heading_in_another_language_is_asked_about(text):
    with pytest.raises(Invalid, match=r"a player, or a heading|hold the players"):
        read(text)
    roles = ["", "first_name", "last_name"] if text.startswith("Lp.") else ["player"]
    assert read(text, layouts={1: {"heading_line": 1, "roles": roles}})[0] == ["Anna Nowak", "Jan Kos"]


def test_a_column_that_may_hold_names_is_asked_about():
    text = "Name,Spouse,Phone|Ann,Bo,555"
    with pytest.raises(Invalid, match="Does “Spouse” hold players too"):
        read(text)
    assert read(text, layouts={1: {"roles": ["player", "partner"]}}) == (["Ann", "Bo"], "")
    assert read(text, layouts={1: {"roles": ["player"]}}) == (["Ann"], "Columns left out: “Spouse”.")


def test_two_rows_of_one_name_are_mentioned_and_can_be_told_apart():
    text = "Name|Mary Smith|Bo|mary smith"
    names, warnings = read(text)
    assert names == ["Mary Smith", "Bo"] and "Line 4: mary smith is also on line 2" in warnings
    assert read(text, answers={"repeat:1:4:1": "Mary B. Smith"})[0] == [*names, "Mary B. Smith"]


def test_a_couple_among_single_names_is_asked_about():
    with pytest.raises(Invalid, match="Who is “Ann & Bo”"):
        read("Name|Ann & Bo|Cy")
    assert read("Name|Ann & Bo|Cy", answers={"joined": "several"}) == (["Ann", "Bo", "Cy"], "")
    assert read("Name|Ann & Bo|Cy", answers={"joined": "one"}) == (["Ann & Bo", "Cy"], "")


def test_couples_may_share_a_surname():
    text = "Name|Bob & Sue Miller|Bob & Peg Ross"
    pairs = ["Bob Miller & Sue Miller", "Bob Ross & Peg Ross"]
    assert read(text, pairs=True, answers={"surnames": "yes"}) == (pairs, "")


def test_a_name_one_letter_off_the_rosters_is_mentioned_and_can_be_that_player():
    names, warnings = read("Name|Marje|Maria|Marie", roster=["Marge"])
    assert names == ["Marje", "Maria", "Marie"] and "Is “Marje” the same person as “Marge”" in warnings
    assert "“Maria”" not in warnings
    assert read("Name|Marje", roster=["Marge"], answers={"name:marje": "Marge"}) == (["Marge"], "")
