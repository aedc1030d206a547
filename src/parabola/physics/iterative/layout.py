"""Where the iterative solver's numbers lie in its arrays.

Numbers that are fetched together lie in rows of four, as `gather_rows` takes them.
"""

from __future__ import annotations

from typing import Final

# A body has a cache line in each of four arrays. In `motion`: its velocity, and its move so far.
BODY_VX: Final = 0
BODY_VY: Final = 1
BODY_SPIN: Final = 2
BODY_INVERSE_INERTIA: Final = 3
BODY_DX: Final = 4
BODY_DY: Final = 5
BODY_TURN: Final = 6
BODY_INVERSE_MASS: Final = 7
BODY_DOUBLES: Final = 8
# In `drives`: three accelerations, and its velocities as the last substep began.
DRIVE_EARLIER: Final = 4
# In `shapes`:
SHAPE_X: Final = 0
SHAPE_Y: Final = 1
SHAPE_COSINE: Final = 2
SHAPE_SINE: Final = 3
SHAPE_THICKNESS: Final = 4  # a ball's radius
SHAPE_SLACK: Final = 5  # how far it may stray from its straight course
SHAPE_HALF_WIDTH: Final = 6
SHAPE_HALF_HEIGHT: Final = 7
# In `traits`:
TRAIT_KINETIC: Final = 0  # friction
TRAIT_STATIC: Final = 1
TRAIT_REBOUND: Final = 2  # its bounce
TRAIT_PULL: Final = 3
TRAIT_ID: Final = 4
# `boxes` has one round all that it may sweep.
BOX_LEFT: Final = 0
BOX_BOTTOM: Final = 1
BOX_RIGHT: Final = 2
BOX_TOP: Final = 3
BOX_DOUBLES: Final = 4
# Its integers.
MEMBER_CORNERS: Final = 0  # where they start in the array of corners
MEMBER_CORNERS_END: Final = 1
MEMBER_LAST_SLOT: Final = 2  # in the last span, or 0
MEMBER_FLAGS: Final = 3
MEMBER_INTS: Final = 4
# Its flags.
IS_PLAIN: Final = 1  # a ball or one sharp convex shape, with nothing special about its contacts
IS_FILED: Final = 2  # others find it in a grid
IS_CHANGED: Final = 4  # it is new here, or its constraints may not be those that it was left with
IS_JOINTED: Final = 8  # it may have constraints other than contacts
IGNORES_SOME: Final = 16
IS_TURNING: Final = 32
IS_STUCK: Final = 64
IS_RENUMBERED: Final = 128  # it had another slot in the last span
IS_EASED: Final = 256  # it has been moved far, to ease a deep overlap
IS_ROUGH: Final = 512
IS_BALL: Final = 1024
IS_BOX: Final = 2048
IS_POLYGON: Final = 4096
NEARS_FIXED: Final = 8192  # something fixed lies by its course
# A corner is x and y from the centre, and the normal of the face that runs on from it.
CORNER_DOUBLES: Final = 4

# An item is a manifold or a link, as graph colouring sees it.
ITEM_A: Final = 0  # slots
ITEM_B: Final = 1
ITEM_KIND: Final = 2
ITEM_COLOUR: Final = 3  # from 1; before colouring, the one that it would like to keep
ITEM_ROW: Final = 4  # where a link's numbers start, or those that were kept of a manifold
ITEM_PLACE: Final = 5  # among the lanes of all the batches
ITEM_INTS: Final = 6
# Kinds of manifold. Those from BOX_PAIR on have two points.
ONE_CONTACT: Final = 0  # a point that has a record of its own
BALL_PAIR: Final = 1
BOX_PAIR: Final = 2
OTHER_PAIR: Final = 3
ITEM_KINDS: Final = 4
# Kinds of link.
ROD_LINK: Final = 0
HINGE_LINK: Final = 1

# A link's numbers. The first link is a blank, for the lanes that are empty.
LINK_AX: Final = 0  # the anchors, in their bodies' frames
LINK_AY: Final = 1
LINK_BX: Final = 2
LINK_BY: Final = 3
LINK_APART_X: Final = 4  # what a fixed end, or a wrapped border, adds
LINK_APART_Y: Final = 5
LINK_LENGTH: Final = 6  # zero for a hinge
LINK_PER_STRETCH: Final = 7  # 1 over the stretch that is tolerated
LINK_FORCE_X: Final = 8
LINK_FORCE_Y: Final = 9
LINK_STRENGTH: Final = 10
LINK_DOUBLES: Final = 12

# A batch is up to so many items of one kind and colour. No two share a body, so vector code
# solves them side by side. Each of its numbers is a run with one place for each lane. Empty lanes
# join the ground to itself, so that compiled code need not leave them out.
LANES: Final = 8
BATCH_COUNT: Final = 0
BATCH_KIND: Final = 1
BATCH_COLOUR: Final = 2
BATCH_A: Final = 3  # where the bodies' numbers start
BATCH_B: Final = BATCH_A + LANES
BATCH_ROWS: Final = BATCH_B + LANES
BATCH_INTS: Final = BATCH_ROWS + LANES
# A large crowd is cut into a left and a right region, which two threads can solve at once, and the
# seam between them. An index of batches starts with where each region's begin, and where they end.
SEAM: Final = 2
INDEX_HEAD: Final = 4

# The runs of a batch of manifolds. The more often they are needed, the earlier they come.
LANE_NX: Final = 0  # the normal points from b to a
LANE_NY: Final = LANES
LANE_FASTEST: Final = 2 * LANES  # the speed at which an overlap may be pushed apart
LANE_MOBILITY_A: Final = 3 * LANES  # inverse masses
LANE_MOBILITY_B: Final = 4 * LANES
LANE_FIRST: Final = 5 * LANES
# Those of each point. Outside the substeps a push or a rub is a force, and in them an impulse.
POINT_START: Final = 0  # the distance as the span began
POINT_DISTANCE: Final = LANES
POINT_MASS: Final = 2 * LANES
POINT_PUSH: Final = 3 * LANES
POINT_LOAD: Final = 4 * LANES  # the impulse of all the substeps
POINT_ARM_A: Final = 5 * LANES  # the levers of the normal
POINT_ARM_B: Final = 6 * LANES
POINT_RUNS: Final = 7 * LANES
LANE_SECOND: Final = LANE_FIRST + POINT_RUNS
# Two points lie along the tangent, so one friction serves both.
LANE_RUB: Final = LANE_SECOND + POINT_RUNS
LANE_GRIP: Final = LANE_RUB + LANES
LANE_RUB_MASS: Final = LANE_RUB + 2 * LANES
LANE_RUB_ARM_A: Final = LANE_RUB + 3 * LANES
LANE_RUB_ARM_B: Final = LANE_RUB + 4 * LANES
# Only a ONE_CONTACT has these, where a second point would be.
LANE_CARRIED: Final = LANE_SECOND  # what a fixed body's motion adds to the opening speed
LANE_DRAGGED: Final = LANE_SECOND + LANES  # what that, or a walker's legs, add to the sliding
# 0 against what is fixed and still, so nothing sinks into that. It would rock a body that turns.
LANE_SPRINGY: Final = LANE_SECOND + 2 * LANES
CONTACT_BATCH_DOUBLES: Final = LANE_RUB + 5 * LANES
# The distance of a point that is not in play.
FAR_APART: Final = 1e100

# What the substeps do not need lies in a second array, with the same places.
NOTE_SIZE: Final = 0  # the length against which an overlap is judged
NOTE_BOUNCE: Final = LANES  # 0 unless it is a real blow
NOTE_DEPTH: Final = 2 * LANES  # of the overlap that its spring last pushed against
NOTE_STATE: Final = 3 * LANES
NOTE_OPENING: Final = 4 * LANES  # of each point, as the span began
NOTE_EXCESS: Final = 6 * LANES  # of each point: the depth that is hidden from its spring
NOTE_BATCH_DOUBLES: Final = 8 * LANES
# A state is the sum of these.
WAS_TOUCHING: Final = 1
IS_TOUCHING: Final = 2
HAS_EXCESS: Final = 4

# What `gather_ends` fetches from one array: the runs of a, and then those of b. A kernel's scratch
# space starts with those of `motion`.
OF_A: Final = 0
OF_B: Final = BODY_DOUBLES * LANES
GATHERED: Final = 2 * OF_B
