"""Unfolding a card shape into flat pieces that fit a page, with lettered glue tabs."""

import itertools
import string
from dataclasses import dataclass, field

import numpy as np

from facedown_host.common.errors import UserError
from facedown_host.making.kit.card import Panel, Shape
from facedown_host.making.kit.case import Points

TAB = 9


@dataclass
class Flat:
    """A panel laid on the paper, with its inner face up."""

    panel: Panel
    axes: Points  # two rows: the directions in space that become the paper's x and y
    shift: Points

    def place(self, points: Points) -> Points:
        return points @ self.axes.T + self.shift

    @property
    def corners(self) -> Points:
        return self.place(self.panel.corners)

    def outward(self, edge: Points) -> Points:
        start, end = self.place(edge)
        normal = _quarter_turn(_unit(end - start))
        outward: Points = normal * np.sign(normal @ (start - self.corners.mean(axis=0)))
        return outward


@dataclass
class Piece:
    """What is cut out in one go, in millimetres."""

    flats: list[Flat]
    folds: list[Points] = field(default_factory=list)
    tabs: list[Points] = field(default_factory=list)
    letters: list[tuple[str, Points]] = field(default_factory=list)

    @property
    def bounds(self) -> tuple[Points, Points]:
        points = np.concatenate([flat.corners for flat in self.flats] + self.tabs)
        return points.min(axis=0), points.max(axis=0)

    @property
    def cuts(self) -> list[Points]:
        """Every edge of a panel or a tab that is not a fold."""
        folds = np.mean(self.folds, axis=1) if self.folds else np.empty((0, 2))
        return [
            edge
            for outline in [flat.corners for flat in self.flats] + self.tabs
            for edge in edges(outline)
            if not np.isclose(folds, edge.mean(axis=0)).all(axis=1).any()
        ]


def edges(corners: Points) -> list[Points]:
    return list(np.stack([corners, np.roll(corners, -1, axis=0)], axis=1))


def unfold(shape: Shape, room: tuple[float, float]) -> list[Piece]:
    """Grow each piece, panel by panel, for as long as it fits `room` one way round or the other."""
    pieces: list[Piece] = []
    waiting = list(shape.panels)
    folded: set[frozenset[Panel]] = set()
    while waiting:
        first = waiting.pop(0)
        piece = Piece([_lay(shape, first, first.corners[:2], np.array([(0.0, 0), (1, 0)]))])
        if not _fits(piece.flats, room):
            raise UserError(
                f"the card {shape.name.lower()} is too large for this paper. Choose smaller sizes."
            )
        for flat in piece.flats:  # grows as it goes
            for panel in list(waiting):
                if (edge := _shared_edge(flat.panel, panel)) is None:
                    continue
                joined = _lay(shape, panel, edge, flat.place(edge))
                if _fits([*piece.flats, joined], room):
                    piece.flats.append(joined)
                    piece.folds.append(flat.place(edge))
                    folded.add(frozenset((flat.panel, panel)))
                    waiting.remove(panel)
        pieces.append(piece)
    _add_tabs(pieces, folded)
    return pieces


def _lay(shape: Shape, panel: Panel, edge: Points, onto: Points) -> Flat:
    """Lay `panel` so that `edge` starts at onto[0] and runs towards onto[1]."""
    along, flat_along = _unit(edge[1] - edge[0]), _unit(onto[1] - onto[0])
    across = np.cross(shape.inward(panel), along)
    axes = np.outer(flat_along, along) + np.outer(_quarter_turn(flat_along), across)
    return Flat(panel, axes, onto[0] - axes @ edge[0])


def _fits(flats: list[Flat], room: tuple[float, float]) -> bool:
    low, high = Piece(flats).bounds
    return bool(np.all(np.sort(high - low) + 2 * TAB <= np.sort(room)))


def _add_tabs(pieces: list[Piece], folded: set[frozenset[Panel]]) -> None:
    letters = iter(string.ascii_uppercase)
    placed = [(piece, flat) for piece in pieces for flat in piece.flats]
    for pair in itertools.combinations(placed, 2):
        panels = pair[0][1].panel, pair[1][1].panel
        if (edge := _shared_edge(*panels)) is None or frozenset(panels) in folded:
            continue
        # A tab lies outside its neighbour, so it goes where it covers no hole.
        (piece, flat), (other_piece, other) = sorted(pair, key=lambda at: not at[1].panel.holes)
        start, end = flat.place(edge)
        out, along = TAB * flat.outward(edge), TAB * _unit(end - start)
        piece.tabs.append(np.array([start, start + out + along, end + out - along, end]))
        piece.folds.append(np.array([start, end]))
        letter = next(letters)
        piece.letters.append((letter, (start + end + out) / 2))
        other_piece.letters.append(
            (letter, other.place(edge).mean(axis=0) - 4 * other.outward(edge))
        )


def _shared_edge(one: Panel, other: Panel) -> Points | None:
    shared = [corner for corner in one.corners if np.isclose(other.corners, corner).all(1).any()]
    return np.array(shared) if len(shared) == 2 else None


def _unit(vector: Points) -> Points:
    return vector / float(np.linalg.norm(vector))


def _quarter_turn(vector: Points) -> Points:
    return np.array([-vector[1], vector[0]])
