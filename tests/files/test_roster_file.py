from pathlib import Path

import pytest

from scorekeeper.files.roster_file import read_pasted_roster, read_roster
from scorekeeper.files.spreadsheet import write_xlsx
from scorekeeper.rules.problems import Invalid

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


@pytest.mark.parametrize(
    "name", ["roster.csv", "roster-windows.csv", "roster-first-last.txt", "roster-no-header.txt"]
)
def test_samples(name):
    assert read_roster((SAMPLES / name).read_bytes()) == EIGHT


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
    assert read_pasted_roster(text) == ["Ann Lee", "Bo Wu, Jr."]


@pytest.mark.parametrize(
    "names",
    [["Lee, Ann", "Wu, Bo"], ["Lee, Ann"], ["Ann (club chair)", "Bo"], ['"Bud" Lee', "Player 1"], ["Bo"]],
)
def test_names_stay_whole(names):
    assert read_pasted_roster("\n".join(names)) == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman"])
def test_western_encodings(encoding):
    assert read_roster("\n".join(EIGHT).encode(encoding)) == EIGHT


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le"])
def test_cyrillic(encoding):
    names = ["Пётр Иванов", "Ольга Ким", "Ed Roy"]
    assert read_roster("\n".join(names).encode(encoding)) == names


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Małgorzata", "cp1250"), ("Νίκος Παππάς", "cp1253"), ("Ольга Иванова", "koi8-r"), ("José", "cp850")],
)
def test_other_code_pages_are_refused_not_garbled(text, encoding):
    with pytest.raises(Invalid, match="CSV UTF-8"):
        read_roster(text.encode(encoding))


def test_a_workbook_gives_its_sheet_of_players():
    sheets = {
        "Notes": [["Bring cake"]],
        "Left": [["Name"], ["Cy"]],
        "Roster": [[], [None, "Ann"], [None, "Bo"]],
    }
    assert read_roster(write_xlsx(sheets)) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no names"),
        ("Name,Phone\nAnn,1\n,555-0101", "Line 3: The name is missing"),
        ("Name,Phone\nAnn,1\nBo Wu, Jr.,555", "Line 3: This has more cells"),
        ("Name,Phone\nAnn,1\nBo Wu, Jr.,", "Line 3: This has more cells"),
        ('Name,Phone\n"Ann,1\nBo,2', "Line 2: A quotation mark"),
        ("Ann\n" + "x" * 101, "Line 2: .*100 characters"),
        ("Ann Lee\tBo Wu\nCy Day\tDi Fox", "Which column"),
        ("Name,Name\nAnn,Bo", "Two columns"),
    ],
)
def test_faults(text, message):
    with pytest.raises(Invalid, match=message):
        read_pasted_roster(text)


def test_a_whole_club_on_one_line():
    names = [f"Player Number {number}" for number in range(120)]
    assert read_pasted_roster(", ".join(names)) == names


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
    assert read_roster(text.encode(), pairs=True) == ["Ann Lee & Bo Wu", "Cy Day & Di Fox", "Ed Roy"]


def test_two_bare_columns_are_not_guessed_to_be_pairs_or_whole_names():
    with pytest.raises(Invalid, match="Ann & Bo"):
        read_pasted_roster("Ann\tBo\nCy\tDi", pairs=True)


def test_pasted_names_above_a_heading_are_not_dropped():
    with pytest.raises(Invalid, match="Line 3"):
        read_pasted_roster("Ann Lee\nBo Wu\nName\nCy Day")
    assert read_pasted_roster("Tuesday club\nName\nCy Day") == ["Cy Day"]


def test_a_sheet_of_pairs_does_not_hide_a_sheet_of_single_names():
    sheets = {"Monday": [["Player", "Partner"], ["Ann Lee", "Bo Wu"]], "Spares": [["Name"], ["Cy; Day"]]}
    assert read_roster(write_xlsx(sheets), pairs=True) == ["Ann Lee & Bo Wu", "Cy; Day"]
