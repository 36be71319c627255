"""Defines the database tables of games, house rules and phone moves. Every change needs a migration."""

from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, MetaData, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

# For any table with an `id`. SQLite would give a deleted row's id to the next, and a page that is still open
# would then act on the wrong player or game.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class Base(DeclarativeBase):
    # Named constraints can be altered by a later migration, on SQLite too.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {str: Text}  # noqa: RUF012


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    watch_key: Mapped[str] = mapped_column(unique=True)
    # Only a league's games have one. It scores even while the game is locked.
    organiser_key: Mapped[str | None] = mapped_column(unique=True)
    title: Mapped[str]
    locked: Mapped[bool]
    # The countdown that a league's organiser set.
    clock: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    # Both in microseconds since 1970. A timestamp, unlike a counter, does not repeat after a restore.
    created: Mapped[int] = mapped_column(BigInteger)
    version: Mapped[int] = mapped_column(BigInteger)

    rules: Mapped[str]
    sides: Mapped[list[Any]] = mapped_column(JSON)
    ended_early: Mapped[bool]
    final_totals: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    deleted: Mapped[bool]
    # The rematch's keys rather than its id, so that a key which replaces one is never handed on.
    rematch_key: Mapped[str | None] = mapped_column(index=True)
    rematch_watch_key: Mapped[str | None]
    # For a rematch, when the first of the games that led to it was created.
    series_began: Mapped[int | None] = mapped_column(BigInteger)

    # Worked out again at every change, so that lists and standings need no revisions. By side.
    round: Mapped[int | None]  # null once finished
    totals: Mapped[list[int]] = mapped_column(JSON)
    round_scores: Mapped[list[list[int]]] = mapped_column(JSON)  # complete rounds only
    clean_books: Mapped[list[int]] = mapped_column(JSON)


class ChangeRow(Base):
    """One action on a game.

    A saved round's details are its revisions. Any other action's are `before` and `after`.
    """

    __tablename__ = "changes"
    __table_args__ = (UniqueConstraint("game_id", "submission"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    version: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    submission: Mapped[str | None]
    undoes: Mapped[int | None] = mapped_column(BigInteger)
    before: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    after: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class RevisionRow(Base):
    """One save of a side's entry for a round. Rows are only ever added, never changed."""

    __tablename__ = "revisions"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True)
    side: Mapped[int] = mapped_column(primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    version: Mapped[int] = mapped_column(BigInteger)
    entry: Mapped[dict[str, int] | None] = mapped_column(JSON(none_as_null=True))
    partial: Mapped[bool]
    note: Mapped[str]


class HouseRulesRow(Base):
    """A saved rule set. A change makes a new row, so a shared link always means the same rules."""

    __tablename__ = "house_rules"

    key: Mapped[str] = mapped_column(primary_key=True)
    rules: Mapped[str]


class MoveRow(Base):
    """One phone's lists of games, leagues and rules, on their way to another."""

    __tablename__ = "moves"

    key: Mapped[str] = mapped_column(primary_key=True)
    created: Mapped[int] = mapped_column(BigInteger)  # microseconds since 1970
    carried: Mapped[dict[str, list[str]]] = mapped_column(JSON)  # keys, by their kind
