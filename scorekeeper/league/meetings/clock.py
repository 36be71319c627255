"""Counts down the time allowed for one game. Each change returns a new clock."""

from dataclasses import dataclass, replace

from scorekeeper.errors import Invalid, Problem

MAX_MINUTES = 600
DEFAULT_MINUTES = 90

_MS_PER_MINUTE = 60_000


@dataclass(frozen=True, slots=True)
class Clock:
    """A game's countdown. Times are in milliseconds since 1970."""

    minutes: int  # that it was started with
    ends: int
    paused: int | None = None  # when it was paused

    def left(self, now: int) -> int:
        """Returns the milliseconds that remain."""
        return max(self.ends - (self.paused or now), 0)

    def pause(self, now: int) -> "Clock":
        return self if self.paused else replace(self, paused=now)

    def resume(self, now: int) -> "Clock":
        return replace(self, ends=now + self.left(now), paused=None) if self.paused else self

    def extend(self, minutes: int, now: int) -> "Clock":
        """Adds minutes to the clock. One that has run out gets them from now."""
        return replace(self, ends=(self.paused or now) + self.left(now) + minutes * _MS_PER_MINUTE)


def start_clock(minutes: int, now: int) -> Clock:
    """Returns a clock that runs for that long from now. Raises Invalid if the minutes are out of range."""
    if not 1 <= minutes <= MAX_MINUTES:
        raise Invalid(Problem("minutes", f"Give the game from 1 to {MAX_MINUTES} minutes."))
    return Clock(minutes, now + minutes * _MS_PER_MINUTE)
