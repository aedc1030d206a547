"""The recorded path of one mover, for looking ahead."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from .buffers import doubles, more_doubles
from .mover import Mover, sample
from .native import Doubles

PIECE_DOUBLES: Final = 13


@dataclass(slots=True, eq=False)
class Track:
    """Polynomial pieces, each of which lasts until the next begins. Times count from `origin`."""

    origin: float
    reader: Mover = field(default_factory=lambda: Mover(0))
    pieces: Doubles = field(default_factory=lambda: doubles(8 * PIECE_DOUBLES))
    count: int = 0
    end: float = 0.0

    def record(self, m: Mover, span_start: float) -> None:
        at = PIECE_DOUBLES * self.count
        if at + PIECE_DOUBLES > len(self.pieces):
            self.pieces = more_doubles(self.pieces, at + PIECE_DOUBLES)
        self.count += 1
        self.end = span_start - self.origin + m.t1
        self.pieces[at] = span_start - self.origin + m.t0
        self.pieces[at + 1], self.pieces[at + 2] = m.x, m.y
        self.pieces[at + 3], self.pieces[at + 4] = m.vx, m.vy
        self.pieces[at + 5], self.pieces[at + 6] = m.x2, m.y2
        if m.curved:
            self.pieces[at + 7], self.pieces[at + 8] = m.x3, m.y3
            self.pieces[at + 9], self.pieces[at + 10] = m.x4, m.y4
            self.pieces[at + 11], self.pieces[at + 12] = m.x5, m.y5

    def start_of_piece(self, piece: int) -> float:
        return self.pieces[PIECE_DOUBLES * piece] if piece < self.count else self.end

    def load(self, m: Mover, time: float) -> None:
        """Gives a mover the piece that covers this time."""
        low, high = 0, self.count
        while high - low > 1:
            middle = (low + high) // 2
            if self.pieces[PIECE_DOUBLES * middle] <= time:
                low = middle
            else:
                high = middle
        at = PIECE_DOUBLES * low
        m.t0, m.t1 = self.pieces[at], self.start_of_piece(low + 1)
        m.x, m.y = self.pieces[at + 1], self.pieces[at + 2]
        m.vx, m.vy = self.pieces[at + 3], self.pieces[at + 4]
        m.x2, m.y2 = self.pieces[at + 5], self.pieces[at + 6]
        m.x3, m.y3 = self.pieces[at + 7], self.pieces[at + 8]
        m.x4, m.y4 = self.pieces[at + 9], self.pieces[at + 10]
        m.x5, m.y5 = self.pieces[at + 11], self.pieces[at + 12]
        m.curved = m.x3 != 0.0 or m.y3 != 0.0 or m.x4 != 0.0 or m.y4 != 0.0

    def at(self, time: float) -> Mover:
        """A mover whose s fields hold the state at this time."""
        reader = self.reader
        if not reader.t0 < time < reader.t1 < self.end:
            self.load(reader, time)
        sample(reader, time)
        return reader
