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
    MOVE_CUT,
    MOVE_CUTS,
)


def keep_inside(world: WorldState, crowd: Crowd, body: BodyState, whole: bool) -> None:
    """Cuts a body's move short where it would take a core into something fixed.

    If `whole`, it is the largest disc of each collider that is kept out of what is still.
    """
    at = BODY_DOUBLES * body.slot
    dx, dy = crowd.motion[at + BODY_DX], crowd.motion[at + BODY_DY]
    turn = crowd.motion[at + BODY_TURN]
    core, pushes = 1.0 if whole else CORE_SHARE, 0 if whole else CORE_SLIDES
    for attempt in range(MOVE_CUTS + 1):
        x, y, clear = clip_move(world, body, dx, dy, turn, core, pushes)
        if clear or attempt == 0:
            crowd.motion[at + BODY_DX], crowd.motion[at + BODY_DY] = x, y
            crowd.motion[at + BODY_TURN] = turn
        if clear:
            return
        # The exact solver could not tell which side of the surface it belongs on.
        body.jammed = JAMMED_TICKS
        # It may be spearing a wall, so it goes less far, and in the end not at all.
        share = MOVE_CUT if attempt < MOVE_CUTS - 1 else 0.0
        dx, dy, turn = share * dx, share * dy, share * turn
