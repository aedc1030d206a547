"""Keeping the moves that the substeps have made out of what is fixed."""

from __future__ import annotations

from parabola.physics.dynamics.barriers import clip_move
from parabola.physics.iterative.layout import (
    BODY_DOUBLES,
    BODY_DX,
    BODY_DY,
    BODY_TURN,
)
from parabola.physics.iterative.storage import Crowd
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    CORE_SHARE,
    CORE_SLIDES,
    JAMMED_TICKS,
)


def keep_inside(world: WorldState, crowd: Crowd, body: BodyState, whole: bool) -> None:
    """Cuts a body's move short where it would take a core into something fixed.

    If `whole`, it is the largest disc of each collider that is kept out of what is still.
    """
    at = BODY_DOUBLES * body.slot
    dx, dy, clear = clip_move(
        world, body, crowd.motion[at + BODY_DX], crowd.motion[at + BODY_DY],
        crowd.motion[at + BODY_TURN], 1.0 if whole else CORE_SHARE, 0 if whole else CORE_SLIDES,
    )  # fmt: skip
    crowd.motion[at + BODY_DX], crowd.motion[at + BODY_DY] = dx, dy
    if not clear:
        # The exact solver could not tell which side of the surface it belongs on.
        body.jammed = JAMMED_TICKS
