"""Defines the database tables of leagues. Every change here needs a migration."""

from datetime import date
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, LargeBinary, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models import NEVER_REUSE_IDS, Base


class LeagueRow(Base):
    """A league, or a family's record. Every write to it locks this row, which guards all the rows below."""

    __tablename__ = "leagues"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    watch_key: Mapped[str] = mapped_column(unique=True)
    version: Mapped[int] = mapped_column(BigInteger)  # a timestamp, like a game's version
    name: Mapped[str]
    rules: Mapped[str]
    fixed_pairs: Mapped[bool]
    family: Mapped[bool] = mapped_column(server_default=false())  # shown as a family's record
    rank_by: Mapped[list[str]] = mapped_column(JSON)
    minimum_games: Mapped[int]
    count_ended_early: Mapped[bool]
    tournament: Mapped[bool] = mapped_column(server_default=false())  # as against a weekly club
    sit_out: Mapped[str] = mapped_column(server_default="nothing")  # what sitting out a game is worth
    players_draw_seats: Mapped[bool] = mapped_column(server_default=false())  # so the app seats nobody
    ended_on: Mapped[date | None]  # when the organiser ended the season
    # The next season's. A key and not an id, so that replacing that link also ends the way to it from here.
    next_watch_key: Mapped[str | None]
    # When the public link was last replaced. An older game must not hand the new one to its phones.
    link_replaced: Mapped[int | None] = mapped_column(BigInteger)
    # How the organiser chose to read each kind of file, by a hash of its headings. The latest is last.
    import_choices: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class PlayerRow(Base):
    __tablename__ = "players"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    # From renames and merges, so that an old results file still finds its players.
    former_names: Mapped[list[str]] = mapped_column(JSON)
    retired: Mapped[bool]
    stationary: Mapped[bool]
    partner_id: Mapped[int | None]  # in fixed pairs, each names the other
    # Keeps “Tom & Sue Jones” in its order. It is false for both partners of a pair from before format 0010.
    written_second: Mapped[bool] = mapped_column(server_default=false())
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id", ondelete="SET NULL"), index=True)


class KeepApartRow(Base):
    """Two players whom the seating keeps apart. The lower id comes first."""

    __tablename__ = "kept_apart"

    one_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    other_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    whole_table: Mapped[bool]  # as opponents too


class MeetingRow(Base):
    __tablename__ = "meetings"
    __table_args__ = (UniqueConstraint("league_id", "day"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"))
    day: Mapped[date]
    locked: Mapped[bool]
    # Its dates before it was moved, so that an old page or results file still finds it.
    former_days: Mapped[list[str]] = mapped_column(JSON, default=list)
    # A tournament's plan. Both are null where the organiser was not asked.
    planned_games: Mapped[int | None]  # before any semi-finals or final
    has_final: Mapped[bool | None]
    seating_method: Mapped[str | None]  # of the latest game that was not a semi-final or final
    # What the organiser added to the bulletin, such as her note and the kitty.
    bulletin: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class TableRow(Base):
    """One table in one game of a meeting."""

    __tablename__ = "meeting_tables"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    meeting_id: Mapped[int] = mapped_column(ForeignKey("meetings.id", ondelete="CASCADE"), index=True)
    game_number: Mapped[int | None]  # null for a game that nobody numbered
    table_number: Mapped[int]
    given_name: Mapped[str | None]  # what a results file called a game that has no number
    counts: Mapped[
        bool | None
    ]  # the organiser's choice for this game; null leaves it to the league's setting
    stage: Mapped[str | None]  # "semi_finals" or "final"
    forfeited: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))  # the sides' indexes
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id", ondelete="SET NULL"), index=True)


class SeatRow(Base):
    """A player's seat on a side, which gets them its score. A player who has one cannot be deleted."""

    __tablename__ = "seats"

    game_id: Mapped[int] = mapped_column(
        ForeignKey("meeting_tables.game_id", ondelete="CASCADE"), primary_key=True
    )
    side: Mapped[int] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)


class WithdrawalRow(Base):
    """A deleted game that had joined a league, with the date and seats that it gets back if undeleted."""

    __tablename__ = "withdrawals"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"), index=True)
    day: Mapped[date]
    counts: Mapped[bool | None]  # as its table had it
    # Players' ids by side, which outlast a rename. Null for a game that was deleted before format 0008.
    seats: Mapped[list[list[int]] | None] = mapped_column(JSON(none_as_null=True))


class SitOutRow(Base):
    __tablename__ = "sit_outs"

    meeting_id: Mapped[int] = mapped_column(ForeignKey("meetings.id", ondelete="CASCADE"), primary_key=True)
    game_number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True, index=True)
    position: Mapped[int]
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id", ondelete="SET NULL"), index=True)


class StandInRow(Base):
    """A guest who plays an absentee's cards in one game. The absentee gets the score."""

    __tablename__ = "stand_ins"

    meeting_id: Mapped[int] = mapped_column(ForeignKey("meetings.id", ondelete="CASCADE"), primary_key=True)
    game_number: Mapped[int] = mapped_column(primary_key=True)
    absentee_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True, index=True)
    guest_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    guest_name: Mapped[str | None]  # of a guest who is not on the roster


class ImportRow(Base):
    """A results file that was imported. The tables, sit-outs and players that it added carry its id."""

    __tablename__ = "imports"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"), index=True)
    file_name: Mapped[str]
    created: Mapped[int] = mapped_column(BigInteger)  # microseconds since 1970
    token: Mapped[str | None]  # of the request that made it. Null before format 0009


class UploadRow(Base):
    """A results file between its preview and its import."""

    __tablename__ = "uploads"

    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True)
    key: Mapped[str]
    data: Mapped[bytes] = mapped_column(LargeBinary)
