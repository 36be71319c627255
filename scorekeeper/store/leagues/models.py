"""The tables of leagues. Every change here needs a migration."""

from datetime import date

from sqlalchemy import JSON, BigInteger, ForeignKey, LargeBinary, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models import Base


class LeagueRow(Base):
    """Every write to a league holds this row, which guards all the rows below."""

    __tablename__ = "leagues"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    watch_key: Mapped[str] = mapped_column(unique=True)
    version: Mapped[int] = mapped_column(BigInteger)  # a clock, like a game's
    name: Mapped[str]
    rules: Mapped[str]
    fixed_pairs: Mapped[bool]
    rank_by: Mapped[list[str]] = mapped_column(JSON)
    minimum_games: Mapped[int]
    count_ended_early: Mapped[bool]


class PlayerRow(Base):
    __tablename__ = "players"

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    # From renames and merges, so that an old results file still finds its players.
    former_names: Mapped[list[str]] = mapped_column(JSON)
    retired: Mapped[bool]
    stationary: Mapped[bool]
    partner_id: Mapped[int | None]  # in fixed pairs, each names the other


class MeetingRow(Base):
    __tablename__ = "meetings"
    __table_args__ = (UniqueConstraint("league_id", "day"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"))
    day: Mapped[date]
    locked: Mapped[bool]
    sitting_out: Mapped[dict[str, list[int]]] = mapped_column(JSON)  # players' ids, by game number
    # By game number and then the absentee's id, who plays instead.
    standing_in: Mapped[dict[str, dict[str, str]]] = mapped_column(JSON, default=dict)
    # Before it was moved, so that an old page or results file still finds it.
    former_days: Mapped[list[str]] = mapped_column(JSON, default=list)


class TableRow(Base):
    """One table in one game of a meeting."""

    __tablename__ = "meeting_tables"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    meeting_id: Mapped[int] = mapped_column(ForeignKey("meetings.id", ondelete="CASCADE"), index=True)
    game_number: Mapped[int]  # 0 for an imported game that names no table
    table_number: Mapped[int]
    name: Mapped[str]  # the `game` column of a results file
    seats: Mapped[list[list[int]]] = mapped_column(JSON)  # by side, the players who get its score
    counts: Mapped[bool | None]  # the organiser's word on this game; null leaves it to the league's setting


class UploadRow(Base):
    """A results file between its preview and its import."""

    __tablename__ = "uploads"

    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True)
    key: Mapped[str]
    data: Mapped[bytes] = mapped_column(LargeBinary)
