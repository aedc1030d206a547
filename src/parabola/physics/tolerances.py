"""The tolerances and work limits that shape results, or that several modules share.

Each is relative, so that any unit of length works. A margin that is private to one algorithm is a
named constant at the top of its module.
"""

from typing import Final

# "Touching" means nearer than this share of a body's extent, plus this share of its coordinates.
# Any tighter and rounding errors open and close resting contacts.
SKIN: Final = 1e-10
ROUNDING: Final = 1.5e-14
# A sweep stops within one skin, and a contact lasts within this many, so that it cannot flicker.
TOUCHING: Final = 4.0
# The thickness, as a share of its length, of a wall with none when a point hits it. Without it
# rounding could put the point on the far side.
SLIVER: Final = 1e-10
# Relative speeds below this share of the bodies' own count as zero; likewise accelerations.
# Without them, sliding past a flush tile would count as hitting it.
STILL_SPEED: Final = 1e-11
STILL_ACCELERATION: Final = 1e-9
# Bouncing ends when the next hop would last less than this share of a tick. It would otherwise
# take infinitely many bounces to come to rest.
SHORTEST_HOP: Final = 1 / 64
# A surface holds a body up if it is within 60 degrees of level: this is the cosine.
STEEPEST_GROUND: Final = 0.5
# The friction under a walker or a ledge's rider. It is finite, so that a rod can still lift them.
SURE_GRIP: Final = 100.0
# An overlap shrinks by this share of the extent, or of its own depth, each tick.
DEPENETRATION_RATE: Final = 0.2
# An overlap that the body's own speed would clear within this many ticks is left to it.
SELF_CLEARING_TICKS: Final = 15.0
# An overlap with a point, which has no extent, shrinks by this share of the world's width.
POINT_DEPENETRATION: Final = 1e-3

# Added to a divisor or a tolerance that may be zero. Its square is still a number.
TINY: Final = 1e-100
# Times this share of a tick apart count as equal, so that 120 ticks of 1/60 s make 2 s.
TICK_ROUNDING: Final = 1e-6
# What is left of a tick or of a ledge's leg is used up once it is below this share of a tick.
SHORTEST_SPAN: Final = 1e-10
# A share of a span too short to cut any further. The time could no longer tell its ends apart.
SHORTEST_PATH: Final = 1e-13
# Impacts less than this share of a tick apart are at one instant.
SAME_INSTANT: Final = 1e-12
# A bound on rounding, as a share of the coordinates, for short cuts that must never miss a touch.
SAFE_ROUNDING: Final = 1e-12
# The cells of a grid are counted from this many before the origin, so that none is negative.
FARTHEST_CELL: Final = 1e9

# The estimated error allowed in one step of curved flight, as a share of the speed. The true
# error is far smaller. Swarms try a whole tick in one step and keep it if it meets their figure.
STEP_ERROR: Final = 2e-12
SWARM_STEP_ERROR: Final = 1e-10
# However many steps it has taken, a path is never rougher than this.
WORST_STEP_ERROR: Final = 1e-3
# A point planet's pull stops growing where a fall to its centre takes this share of a tick.
CORE_FALL_TIME: Final = 1e-7

# Work limits, each for one span. Past them accuracy gives way, but nothing fixed does.
SWEEP_STEPS: Final = 200
FLIGHT_STEPS: Final = 6000
# The step error grows once an island has taken this many steps times its size.
RELAXED_STEPS: Final = 3000.0
# Times that a slide may stop or a surface run out. Limits at odds with each other never end.
PATH_CUTS: Final = 100
SOLVER_ROUNDS: Final = 30
EVENTS: Final = 20000
EVENTS_PER_BODY: Final = 64
# Inelastic impacts that the moving bodies share before the busiest become a crowd.
INELASTIC_IMPACTS: Final = 2000
FEWEST_IMPACTS: Final = 6
MOST_IMPACTS: Final = 300
# Impacts at one instant, after which a body wedged in too tight a gap stops bouncing.
INSTANT_IMPACTS: Final = 64
SPANS: Final = 64

# More touching pairs of free bodies than this, or more joints, make an island a crowd. It comes
# back to the exact solver when it has shrunk to this share of them.
EXACT_CONTACTS: Final = 24
EXACT_JOINTS: Final = 32
RETURNING_FULLNESS: Final = 0.7
# The exact solver's work on one island in a 60th of a second, in units of about 10 ns. Past the
# first it is a crowd from the next span on, and past the second it waits for that where it is.
EXACT_EFFORT: Final = 250_000
MOST_EFFORT: Final = 400_000
# An island of this few bodies in a world of this few is likely a lesson, and may work this many
# times as hard. So may one that is only joints.
FEW_BODIES: Final = 3
LESSON_BODIES: Final = 10
LESSON_EFFORT: Final = 8.0
LINKAGE_EFFORT: Final = 40.0
# Once all islands together have had this much, those where shapes touch get only this share.
WORLD_EFFORT: Final = 300_000
SCARCE_EFFORT: Final = 0.02
# Ticks for which a body that went over its limits stays in the crowd.
JAMMED_TICKS: Final = 30
# A force of this many times an island's weight, plus what would stop it in a tick, comes of a jam.
JAM_FORCE: Final = 100.0
# In a crowd, faces within this share of the thickness are flush. With none, contacts flicker.
CROWD_SLOP: Final = 0.005
# Things within this share of their thickness are given a contact, in case they close.
NEAR_SHARE: Final = 0.05
# So are things within this share of their own move, in case the one ahead is stopped short.
STOPPING_SHARE: Final = 0.5
# A touch there ends at a gap of this share of the thickness.
PARTING: Final = 0.02
# Between two spans, the overlap that a contact's spring feels may grow by this share of it.
FELT_OVERLAP: Final = 0.002
EASING_ROUNDS: Final = 8  # the most passes that ease the rest of it apart
# Passes that lift bodies out of fixed things. A corner needs more than one.
WALL_ROUNDS: Final = 3
# A turning body is left this share of its thickness inside, or the lifts keep a tower rocking.
WALL_SLOP: Final = 0.005
# This many shapes that are made touching each other are a crowd from their first tick.
SMALLEST_HEAP: Final = 64
# A contact keeps its forces from span to span if the cosine between its normals is above this.
SAME_FACE: Final = 0.9
# Gravity may move a crowd this share of the smallest thickness in one span, and a body may turn
# through so many degrees. Ticks are split to suit, into at most so many spans.
CROWD_FALL: Final = 0.25
CROWD_TURN: Final = 15.0
CROWD_SPANS: Final = 16
# Spans times bodies, up to which ticks are also split so that nothing jumps its own thickness.
CROWD_SPAN_WORK: Final = 250.0
# Substeps are added until no overlap or stretch is more than these shares, as far as the work
# allows, and taken away while all are under a share of that.
CROWD_OVERLAP: Final = 0.01
CROWD_STRETCH: Final = 0.005
EASY_STRAIN: Final = 0.5
STEADY_OVERLAP: Final = 0.1  # the share of itself by which one that counts may change in a tick
SUBSTEP_GROWTH: Final = 1.25
SUBSTEP_DECAY: Final = 0.98
LEAST_PATIENCE: Final = 30  # spans to wait before that, once it has had to be undone
MOST_PATIENCE: Final = 960
FEWEST_SUBSTEPS: Final = 4.0
ALWAYS_AFFORDED: Final = 8.0
TURNING_SUBSTEPS: Final = 16.0  # for a small crowd; with 8, a top-heavy tower can shake itself
MOST_SUBSTEPS: Final = 128.0
# Rows times substeps: the most in a tick, and what a small crowd gets in any case.
SUBSTEP_WORK: Final = 120_000.0
SMALL_SUBSTEP_WORK: Final = 8000.0
JOINT_ROW_COST: Final = 16
LINK_COST: Final = 2
SMOOTH_COST: Final = 0.4  # of a contact where nothing can turn or rub
# A long chain gets substeps in which no link turns, and no wave along it goes, through more radians
# than these, as far as this much work allows. It then keeps its energy as a shorter one does.
SWING_RADIANS: Final = 0.025
WAVE_RADIANS: Final = 0.1
SWING_WORK: Final = 66_000.0
# The share of a joint's stray rate that a substep reverses. With all, its force would flicker.
REFLECTED_SHARE: Final = 0.9
# Joints that are solved at once need no more substeps for a ratio of masses above this.
HEAVIEST_LINK: Final = 16.0
# Soft constraints are springs that turn through so many radians in a substep, damped so. Past
# the square root of 2, the slow swaying of a tall pile grows where it should die away.
CONTACT_RADIANS: Final = 1.15
CONTACT_DAMPING: Final = 10.0
JOINT_RADIANS: Final = 1.2
JOINT_DAMPING: Final = 5.0
# A substep is stable for a stiffness up to this times the mass, over its length squared.
STABLE_STIFFNESS: Final = 0.25
# A linkage is solved at once if no two of its rows that share a body are further apart than this.
WIDEST_BAND: Final = 20
# Rounds of taking the stretch out of such a linkage after a span, and the share that is let be.
CLOSING_ROUNDS: Final = 8
CLOSED_STRETCH: Final = 1e-5
# The share of a collider's thickness that is its core, how many times that may be turned aside
# by fixed things in a span, and the share of its speed with which it then leaves them.
CORE_SHARE: Final = 0.5
CORE_SLIDES: Final = 3
CORE_REBOUND: Final = 0.01
# A body is slender if its thickness is under this share of its size. After a move it is lifted
# out of fixed things, up to so many times.
SLENDER: Final = 0.2
SLENDER_LIFTS: Final = 5
# If that fails in a crowd, its move is cut to this share, up to so many times.
MOVE_CUT: Final = 0.25
MOVE_CUTS: Final = 5
# A crowd sleeps after this many ticks in which nothing moved more than this share of its thickness.
CALM_TICKS: Final = 30
CALM_MOVE: Final = 0.001
# A heap of turning shapes that moves less than this stays a crowd, so that it can settle.
TREMBLING_MOVE: Final = 0.01

# Swarm members that can push bodies in one span. The rest bounce off them as off fixed things.
PUSHING_MEMBERS: Final = 2048

# Ticks that something fixed must keep still for before it is static.
TICKS_TO_STATIC: Final = 20
# Fewer sleepers than this stay in the loops, where they cost less than a grid of their own.
FEWEST_PARKED: Final = 64
# Sleepers are parked once the loops have spent this many visits on them for each that would be
# filed. Rebuilding their grid thus never costs more than a small share of leaving them be.
VISITS_TO_PARK: Final = 20

# In a larger world than this, bodies that ignore their own tag get a grid apart.
FEWEST_SET_APART: Final = 50

# Surfaces that one move by hand may slide along. In a corner it would otherwise never end.
MOVE_SLIDES: Final = 4
# Two moves by hand that differ by less than this share of their length are one move of both.
SAME_MOVE: Final = 1e-6

# A run has blown up when a body's coordinates and speeds add up to more than users can set.
RUNAWAY: Final = 4e60
# A field that fails for a body as far or as fast as this is the victim of a blow-up.
NEARLY_RUNAWAY: Final = 1e20

# A surface whose normal rises by less than this is a wall, and cannot lift a walker.
SHEER: Final = 1e-9
# A walker of box shape crosses a step lower than this share of its extent, as a seam in the floor.
SEAM_HEIGHT: Final = 0.05
# It still does so for this many ticks after leaving the ground, as when it steps down a seam.
SEAM_TICKS: Final = 3.5

# How many times a ray goes round a wrapped world before it gives up.
RAY_LAPS: Final = 100

# The share of a tick for which acceleration counts in choosing a face: any real speed outweighs it.
PUSH_LOOKAHEAD: Final = 1e-6
# A degree of a large angle counts as this much of a coordinate, for each unit of arm, in rounding.
ANGLE_ROUNDING: Final = 0.01
# A smooth track turns straight back where the cosine between its legs is below this.
REVERSAL: Final = -0.999
# Corners that turn through less than this many radians are straight.
STRAIGHT_CORNER: Final = 1e-12
# An arc of a smooth track that bends less than this is a line: its centre is too far off to use.
FLATTEST_ARC: Final = 1e-5
# A point has no size for a skin to follow, so a pair's is at least this share of the larger's.
LEAST_SKIN_SHARE: Final = 1e-3
# The thickness, in skins, of two colliders that have none.
SLIVER_SKINS: Final = 20.0
# A thin body counts as being this share of its size thick, wherever a depth is judged.
THIN_DEPTH: Final = 0.05
# A body that is passing through a one-way ledge is looked at after this share of its size.
PASSING_STRIDE: Final = 0.01
# Where things turn, the integrator lets constraints drift. Up to this many skins, and this many
# times the speed that counts as still, that is drift and is trimmed away.
LOOSENESS: Final = 1e3
# An error of fewer skins than this is left alone.
TRIMMED_SKINS: Final = 0.1
# An overlap deeper than this share of the thickness is eased apart over some ticks, not at once.
DEEP_OVERLAP: Final = 0.02
# Rounds of putting joints together, and the most radians that one round turns a body.
ASSEMBLY_ROUNDS: Final = 30
LARGEST_CORRECTION: Final = 0.3
# Rocking ends when the next lift would last less than this share of a tick.
SHORTEST_ROCK: Final = 1 / 16
# Unless keeping it down takes this many times the blow that would stop the lift alone.
ROCKING_PULL: Final = 10.0
# The share by which a rebound is cut each time that it would create energy.
REBOUND_STEP: Final = 0.125
# A row whose pivot is less than this share of its own weight only repeats other rows.
REDUNDANT_PIVOT: Final = 1e-12
# The same for joints of equal masses. A linkage coasts through the last 0.001 radians to its dead
# centre, where its forces would be infinite.
DEAD_CENTRE_PIVOT: Final = 1e-6
# The error at which the exact solver is content with rows that turn, as a share of the largest.
SOLVED_ERROR: Final = 1e-13
# Rows that repeat each other are at odds if they differ by more than this share of the largest.
CONFLICT: Final = 1e-11
# A force below this share of the largest is the solver's rounding, and is not listed.
NEGLIGIBLE_FORCE: Final = 1e-12
# Forces that cancel leave rounding behind, so this share of each counts towards what is still.
LEAST_PULL_SHARE: Final = 1e-3
# How much more step error an island that turns may have. Its drift is trimmed after every step.
TURNING_STEP_ERROR: Final = 50.0
# A hinge is at its target within this many degrees.
AT_TARGET: Final = 1e-10
# A motor with no limit stalls at this many times what would bring its load to speed in a tick.
STALL_FACTOR: Final = 100.0
# A fixed body that would drive a jointed one this many times faster than itself passes over it.
WEDGE_GAIN: Final = 50.0
# A held body follows the pointer as a critically damped spring of this many radians a tick would,
# and its spin dies away by this share each tick.
GRAB_RATE: Final = 0.75
GRAB_DRAG: Final = 0.04
