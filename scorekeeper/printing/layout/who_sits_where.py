"""Chooses the type and the columns for who sits where. Sizes follow static/css/paper/packet.css."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.league.meetings.itineraries import Itinerary, Turn
from scorekeeper.printing.layout.name_list import (
    HALF_WIDTH,
    WHOLE_NAME_WIDTH,
    Font,
    NameList,
    fill_pages,
    fonts,
    paginate,
)
from scorekeeper.printing.layout.page import WIDTH, batches, text_width

_HEADING_HEIGHT = 26
_ROW_PADDING = 3
_GAMES_WIDTH = WIDTH - WHOLE_NAME_WIDTH
_USUAL_SIZE = 16  # a smaller one is used only to get down to one page
_SMALLEST_SIZE = 14
_PARTNER_WIDTH = 100  # the least that is worth naming one in
_FEW_PLAYERS = 12
_LONGEST_WORD = 20  # letters: no layout is given up to keep a longer one whole


class _Style(NamedTuple):
    font: Font
    columns: int
    name_width: float
    game_width: float
    names_partners: bool = False


class SeatingList(NamedTuple):
    """Everyone's seats in as many games as go across a page."""

    games: Sequence[int]
    names: NameList[Itinerary]
    names_partners: bool
    has_wide_numbers: bool


def who_sits_where(
    players: Sequence[Itinerary], games: Sequence[int], room: float, large: bool, compact: bool = False
) -> list[SeatingList]:
    """Lays out each run of games in the best style that takes one page, or else in the fewest pages.

    A compact list leaves the rest of its page free.
    """
    turns: list[Turn] = []
    for player in players:
        turns += player.turns.values()
    has_wide_numbers = any(turn.table and turn.table > 99 for turn in turns)
    has_partners = any(turn.partners for turn in turns)
    seat_ems = 3.15 if has_wide_numbers else 2.65
    usual_size = 18 if large else _USUAL_SIZE
    largest_size = usual_size if compact else 22
    usable_fonts = [font for font in fonts(large) if _SMALLEST_SIZE <= font.size <= largest_size]
    room -= _HEADING_HEIGHT

    lists = []
    for page_games in batches(games, int(_GAMES_WIDTH // (seat_ems * usual_size))):
        styles = _styles(usable_fonts, len(page_games), seat_ems, has_partners)
        style = _best_style(styles, players, page_games, room)
        heights = _row_heights(style, players, page_games)
        pages, row_height = fill_pages(players, heights, style.columns, room, 27 if compact else 70)
        names = NameList(pages, style.font, style.name_width, row_height)
        lists.append(SeatingList(page_games, names, style.names_partners, has_wide_numbers))
    return lists


def seating_changes(
    players: Sequence[Itinerary], games: Sequence[int], room: float, large: bool, slips: int
) -> list[SeatingList]:
    """Lays out a compact list that, if it can, leaves room for the slips that would start another page."""
    slips_per_page, slip_height = (3, 228) if large else (4, 177)
    room_above_slips = room - slips % slips_per_page * slip_height
    lists = who_sits_where(players, games, room_above_slips, large, compact=True)
    if len(lists[0].names.pages) == 1:
        return lists
    return who_sits_where(players, games, room, large, compact=True)


def _styles(usable_fonts: Sequence[Font], games: int, seat_ems: float, has_partners: bool) -> list[_Style]:
    """Returns the styles that have room for so many games, the best first."""
    with_partners, without = [], []
    for font in usable_fonts:
        seat_width = seat_ems * font.size
        name_width = HALF_WIDTH - games * seat_width
        if name_width > 4 * font.size:
            without.append(_Style(font, 2, name_width, seat_width))
        one_column = _Style(font, 1, WHOLE_NAME_WIDTH, _GAMES_WIDTH / games)
        if one_column.game_width >= seat_width:
            without.append(one_column)
        if has_partners and one_column.game_width >= _PARTNER_WIDTH and font.size >= _USUAL_SIZE:
            with_partners.append(one_column._replace(names_partners=True))
    return with_partners + without


def _best_style(
    styles: Sequence[_Style], players: Sequence[Itinerary], games: Sequence[int], room: float
) -> _Style:
    def cost(style: _Style) -> tuple[int, ...]:
        pages = len(paginate(players, _row_heights(style, players, games), style.columns, room))
        is_needlessly_small = pages > 1 and style.font.size < _USUAL_SIZE
        shrunk = sum(style.font.shrinks(player.name, style.name_width) for player in players)
        is_cramped = shrunk > len(players) / 3
        is_needlessly_split = style.columns > 1 and len(players) <= _FEW_PLAYERS
        return _breaks_a_word(style, players), is_needlessly_small, pages, is_cramped, is_needlessly_split

    return min(styles, key=cost)


def _breaks_a_word(style: _Style, players: Sequence[Itinerary]) -> bool:
    width = min(style.name_width, style.game_width) if style.names_partners else style.name_width
    for player in players:
        for word in player.name.replace("-", "- ").split():
            if len(word) <= _LONGEST_WORD and text_width(word, style.font.small_size) > width - 4:
                return True
    return False


def _row_heights(style: _Style, players: Sequence[Itinerary], games: Sequence[int]) -> list[float]:
    heights = []
    for player in players:
        height = style.font.name_height(player.name, style.name_width)
        for number in games:
            if number in player.turns:
                height = max(height, _turn_height(style, player.turns[number], is_only_game=len(games) == 1))
        heights.append(height + _ROW_PADDING)
    return heights


def _turn_height(style: _Style, turn: Turn, is_only_game: bool) -> float:
    font = style.font
    if not turn.table:
        return font.small_height("Sits out", style.game_width + 4)  # which has no padding
    if not style.names_partners or not turn.partners:
        return font.size + 1
    partners = " & ".join(turn.partners)
    if is_only_game:  # beside the table's number
        return max(font.size + 1, font.small_height(f"with {partners}", style.game_width - 4 * font.size))
    return font.size + 4 + font.small_height(partners, style.game_width)
