"""The stages of the substeps, on arrays alone, for one thread or two.

The left and right regions share no body, so their order does not matter. The seam between them
always follows both. The bits are therefore the same however the regions are shared out.
"""

from __future__ import annotations

from typing import Final

from parabola.native.c_types import (
    Doubles,
    Ints,
    compare_and_swap,
    kernel,
    released,
    scatter_rows,
    stack_doubles,
    start_of,
    wait_for,
)
from parabola.physics.iterative.batch_kernels import gather_ends, scatter_velocities
from parabola.physics.iterative.contact_kernels import (
    SMOOTH_PAIR,
    begin_contacts,
    follow_distances,
    note_outcomes,
    rebound_contacts,
    solve_contacts,
    warm_contacts,
)
from parabola.physics.iterative.layout import (
    BALL_PAIR,
    BATCH_COUNT,
    BATCH_INTS,
    BATCH_KIND,
    BATCH_ROWS,
    BODY_DOUBLES,
    BODY_DX,
    BODY_VX,
    BOX_PAIR,
    CONTACT_BATCH_DOUBLES,
    DRIVE_EARLIER,
    GATHERED,
    INDEX_HEAD,
    LANES,
    NOTE_BATCH_DOUBLES,
    ONE_CONTACT,
    ROD_LINK,
    SEAM,
)
from parabola.physics.iterative.link_kernels import (
    LINK_BATCH_DOUBLES,
    keep_forces,
    relax_links,
    scale_pushes,
    solve_links,
    warm_links,
)
from parabola.physics.state.kept_layout import KEPT_DOUBLES, KEPT_FIRST

# A stage is at most one of these phases for the bodies,
ACCELERATE: Final = 1
REPEAT_CHANGE: Final = 2  # the last substep's forces and pushes again, with no visit to a contact
MOVE: Final = 4
# and then at most one of these for the batches.
WARM_START: Final = 8
SOLVE: Final = 16  # with a push against the errors
RELAX: Final = 32  # without
REBOUND: Final = 64

# The numbers that hold for a whole span. A spring is the three terms of a soft constraint.
SETTING_H: Final = 0
SETTING_LAST: Final = 1  # substep
SETTING_SMOOTH: Final = 2  # whether no plain body can turn or rub
SETTING_CONTACT_SPRING: Final = 3
SETTING_LINK_SPRING: Final = 6
SETTING_DOUBLES: Final = 9

# What two threads tell each other, a cache line apart: the last stage whose right region has been
# offered, taken and done, and whether either has begun.
OFFERED: Final = 0
TAKEN: Final = 16
DONE: Final = 32
LED: Final = 48
SIGNAL_INTS: Final = 49
# For each stage, a plan has its phases and its substep.
PLAN_INTS: Final = 2
PLAN_SUBSTEP: Final = 1


def run_stages(
    plan: Ints, stages: int, signals: Ints, settings: Doubles,
    motion: Doubles, drives: Doubles, regions: Ints,
    contact_index: Ints, contact_lanes: Doubles, notes: Doubles, kept: Doubles,
    links: Doubles, link_index: Ints, link_lanes: Doubles,
) -> None:  # fmt: skip
    """Follows a plan. The first thread to come leads, and does whatever the other has not taken.

    `regions` has the first slot of each.
    """
    with released:
        leading = compare_and_swap(signals, LED, 0, 1)
        for stage in range(1, stages + 1):
            at = PLAN_INTS * (stage - 1)
            if leading:
                compare_and_swap(signals, OFFERED, stage - 1, stage)
            else:
                wait_for(signals, OFFERED, stage)
            for region in range(0 if leading else 1, SEAM + 1 if leading else SEAM):
                if region == 1 and not compare_and_swap(signals, TAKEN, stage - 1, stage):
                    continue
                if region == SEAM:
                    wait_for(signals, DONE, stage)
                _run_region(
                    plan[at], region, plan[at + PLAN_SUBSTEP], start_of(settings),
                    start_of(motion), start_of(drives), start_of(regions),
                    start_of(contact_index), start_of(contact_lanes), start_of(notes),
                    start_of(kept), start_of(links), start_of(link_index), start_of(link_lanes),
                )  # fmt: skip
                if region == 1:
                    compare_and_swap(signals, DONE, stage - 1, stage)


@kernel
def _run_region(
    phases: int, region: int, substep: int, settings: Doubles,
    motion: Doubles, drives: Doubles, regions: Ints,
    contact_index: Ints, contact_lanes: Doubles, notes: Doubles, kept: Doubles,
    links: Doubles, link_index: Ints, link_lanes: Doubles,
) -> None:  # fmt: skip
    scratch: Doubles = stack_doubles(GATHERED + KEPT_DOUBLES * LANES)
    phase, h = phases & -WARM_START, settings[SETTING_H]
    if phases & MOVE:
        _run_bodies(MOVE, region, h, motion, drives, regions)
    elif phases & REPEAT_CHANGE:
        _run_bodies(REPEAT_CHANGE, region, h, motion, drives, regions)
    elif phases & ACCELERATE:
        _run_bodies(ACCELERATE, region, h, motion, drives, regions)
    if phase == 0:
        return
    per_h = 1.0 / h
    for batch in range(contact_index[region], contact_index[region + 1]):
        # Each kind is a constant, so that it gets loops of its own.
        kind = contact_index[INDEX_HEAD + BATCH_INTS * batch + BATCH_KIND]
        if kind >= BOX_PAIR:
            _run_contacts(
                phase, BOX_PAIR, substep, per_h, settings, scratch, motion, contact_index, batch,
                contact_lanes, notes, kept,
            )  # fmt: skip
        elif kind == ONE_CONTACT:
            _run_contacts(
                phase, ONE_CONTACT, substep, per_h, settings, scratch, motion, contact_index, batch,
                contact_lanes, notes, kept,
            )  # fmt: skip
        elif settings[SETTING_SMOOTH] == 0.0:
            _run_contacts(
                phase, BALL_PAIR, substep, per_h, settings, scratch, motion, contact_index, batch,
                contact_lanes, notes, kept,
            )  # fmt: skip
        else:
            _run_contacts(
                phase, SMOOTH_PAIR, substep, per_h, settings, scratch, motion, contact_index, batch,
                contact_lanes, notes, kept,
            )  # fmt: skip
    if phase != REBOUND:
        for batch in range(link_index[region], link_index[region + 1]):
            _run_links(
                phase, substep, settings, scratch, motion, links, link_index, batch, link_lanes
            )


@kernel
def _run_bodies(
    phase: int, region: int, h: float, motion: Doubles, drives: Doubles, regions: Ints
) -> None:
    """Whole rows make vector code. Their fourth numbers are mobilities, and come out the same."""
    for slot in range(regions[region], regions[region + 1]):
        for part in range(4):
            at = BODY_DOUBLES * slot + part
            velocity = motion[at]
            if phase == MOVE:
                motion[at + BODY_DX] += (h if part < 3 else 0.0) * velocity
                continue
            earlier, drives[at + DRIVE_EARLIER] = drives[at + DRIVE_EARLIER], velocity
            motion[at] = velocity + (h * drives[at] if phase == ACCELERATE else velocity - earlier)


@kernel
def _run_contacts(
    phase: int, kind: int, substep: int, per_h: float, settings: Doubles, scratch: Doubles,
    motion: Doubles, index: Ints, number: int, lanes: Doubles, notes: Doubles, kept: Doubles,
) -> None:  # fmt: skip
    batch, start = INDEX_HEAD + BATCH_INTS * number, CONTACT_BATCH_DOUBLES * number
    h, count, noted = settings[SETTING_H], index[batch + BATCH_COUNT], NOTE_BATCH_DOUBLES * number
    width, spring = 2 if kind == SMOOTH_PAIR else 4, SETTING_CONTACT_SPRING
    gather_ends(motion, BODY_VX, width, index, batch, scratch, 0)
    if phase == SOLVE:
        solve_contacts(
            lanes, start, count, kind, scratch, False, per_h, settings[spring],
            settings[spring + 1], settings[spring + 2],
        )  # fmt: skip
    elif phase == RELAX:
        gather_ends(motion, BODY_DX, width, index, batch, scratch, 0)
        follow_distances(lanes, start, count, kind, scratch, (substep + 1) * h)
        solve_contacts(lanes, start, count, kind, scratch, True, per_h, 0.0, 1.0, 0.0)
        if substep == settings[SETTING_LAST]:
            note_outcomes(lanes, start, count, kind, notes, noted, scratch, per_h)
            _keep_rows(kept, index, number, scratch)
    elif phase == WARM_START:
        if substep == 0:
            begin_contacts(lanes, start, count, kind, notes, noted, h)
        warm_contacts(lanes, start, count, kind, scratch)
    else:
        rebound_contacts(lanes, start, count, kind, notes, noted, scratch)
    scatter_velocities(motion, width, index, batch, scratch)


@kernel
def _keep_rows(kept: Doubles, index: Ints, number: int, scratch: Doubles) -> None:
    """Each place has its own row in what is kept for the next span."""
    batch = INDEX_HEAD + BATCH_INTS * number
    rows, count = batch + BATCH_ROWS, index[batch + BATCH_COUNT]
    for lane in range(LANES):
        index[rows + lane] = KEPT_DOUBLES * (LANES * number + lane + 1)
    scatter_rows(kept, 0, index, rows, scratch, GATHERED, 4, count)
    scatter_rows(kept, KEPT_FIRST, index, rows, scratch, GATHERED + LANES * KEPT_FIRST, 4, count)


@kernel
def _run_links(
    phase: int, substep: int, settings: Doubles, scratch: Doubles, motion: Doubles,
    links: Doubles, index: Ints, number: int, lanes: Doubles,
) -> None:  # fmt: skip
    batch, start = INDEX_HEAD + BATCH_INTS * number, LINK_BATCH_DOUBLES * number
    count, spring = index[batch + BATCH_COUNT], SETTING_LINK_SPRING
    gather_ends(motion, BODY_VX, 4, index, batch, scratch, 0)
    if phase == SOLVE:
        gather_ends(motion, BODY_DX, 4, index, batch, scratch, 0)
        rate, share, leak = settings[spring], settings[spring + 1], settings[spring + 2]
        if index[batch + BATCH_KIND] == ROD_LINK:
            solve_links(lanes, start, count, True, scratch, rate, share, leak)
        else:
            solve_links(lanes, start, count, False, scratch, rate, share, leak)
    elif phase == RELAX:
        relax_links(lanes, start, count, scratch)
        if substep == settings[SETTING_LAST]:
            keep_forces(links, index, batch, lanes, start, 1.0 / settings[SETTING_H])
    else:
        if substep == 0:
            scale_pushes(lanes, start, count, settings[SETTING_H])
        warm_links(lanes, start, count, scratch)
    scatter_velocities(motion, 4, index, batch, scratch)
