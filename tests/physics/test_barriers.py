"""However thin a body is, and however hard it is pressed, it goes through nothing fixed."""

import random
from itertools import pairwise
from math import degrees

import pytest
from physics.scaled import add_bar, every_scale, ticks, world_at
from pytest import approx

import parabola as pb
from parabola import Vec
from parabola.physics.api.internal import is_iterated

FLOORS = {
    "wall": lambda world, s: world.add_wall((0, 0), (16 * s, 0), 0),
    "track": lambda world, s: world.add_track([(0, s), (4 * s, 0), (12 * s, 0), (16 * s, s)]),
    "slat": lambda world, s: world.add_box((8 * s, -1e-4 * s), (16 * s, 2e-4 * s), fixed=True),
}


def crowd_for(bodies, count):
    """Has the iterative solver take them for some ticks, as it would after a jam."""
    for body in bodies:
        body._state.jammed = count


@every_scale
@pytest.mark.parametrize("floor", FLOORS)
@pytest.mark.parametrize("load", [1, 100])
def test_a_loaded_bar_lies_on_a_thin_floor_through_both_changes_of_solver(s, floor, load):
    world = world_at(s)
    FLOORS[floor](world, s)
    bar = add_bar(world, Vec(8, 0.01) * s, s, vel=(s, 0))
    box = world.add_box((8.1 * s, 0.3 * s), (0.4 * s, 0.4 * s), mass=load, vel=(s, 0))
    crowd_for([bar, box], 15)
    solvers = set()
    for _ in ticks(world, 0.5):
        solvers.add(is_iterated(bar))
        assert bar.y - abs(pb.sin(bar.angle)) * s / 2 > -1e-8 * s
    assert solvers == {True, False}
    assert (bar.y, box.y) == approx((0, 0.2 * s), abs=2e-3 * s)


@pytest.mark.parametrize("spin", [0, 20])
def test_a_crowd_lands_on_a_floor_whose_faces_are_nearly_in_line(spin):
    world = world_at(1)
    world.add_polygon([(0, -2), (16, -2), (16, -1e-3), (8, 0), (0, -1e-3)], fixed=True)
    boxes = [world.add_box((x, 0.6), (1, 1), spin=spin, friction=0.5) for x in (6, 10)]
    crowd_for(boxes, 60)
    for _ in ticks(world, 0.5):
        assert all(is_iterated(box) and box.y > 0.49 for box in boxes)


@every_scale
@pytest.mark.parametrize("radius", [0, 0.1])
@pytest.mark.parametrize("joint", ["add_hinge", "add_weld", "add_rod"])
def test_a_crush_does_not_drag_a_stuck_body_through_its_wall(s, radius, joint):
    world = world_at(s)
    world.add_wall((0, 0), (16 * s, 0), 0)
    box = world.add_box((8 * s, 2 * s), (s, s))
    dart = world.add_ball((8 * s, (radius + 0.01) * s), radius * s, impact="stick")
    getattr(world, joint)(box, dart, **({"at": box.pos} if joint == "add_hinge" else {}))
    world.add_box((8 * s, 3.5 * s), (4 * s, s), fixed=True, vel=(0, -5 * s))
    for _ in ticks(world, 0.25):
        assert dart.y >= 0.99 * radius * s


@every_scale
@pytest.mark.parametrize("bounce", [0.6, 0.9])
def test_a_point_that_bounces_to_rest_stays_on_a_track(s, bounce):
    world = world_at(s)
    FLOORS["track"](world, s)
    point = world.add_ball((8 * s, 1e-3 * s), 0, bounce=bounce)
    world.run(0.4)
    assert point.y == approx(0, abs=1e-9 * s)


@pytest.mark.parametrize("x", [7.5, 8, 8.2])
@pytest.mark.parametrize("speed", [0, 2])
@pytest.mark.parametrize("jam", [0, 6])
def test_a_point_that_a_rod_presses_into_a_corner_stays_there(x, speed, jam):
    world = world_at(1)
    world.add_wall((4, 1.4), (8, 0), 0)
    world.add_wall((8, 0), (10, 3), 0)
    point = world.add_ball((7.99, 0.01), 0)
    box = world.add_box((x, 1.5), (0.7, 0.7), vel=(speed, 0))
    world.add_rod(point, box)
    for tick in range(15):
        if tick == jam:
            crowd_for([point, box], 2)
        world.step()
        assert point.y >= 0


@every_scale
@pytest.mark.parametrize("angle", [60, 90, 92])
def test_a_bar_that_cannot_turn_does_not_slip_out_where_two_walls_meet(s, angle):
    world = world_at(s, rotates=False)
    world.add_wall((4 * s, 3 * s), (8 * s, 0), 0)
    world.add_wall((8 * s, 0), (12 * s, 3 * s), 0)
    half = Vec.polar(0.5 * s, angle)
    bar = add_bar(world, Vec(7.8, 0.2) * s + half, s, angle=angle)
    world.run(1)
    assert bar.pos - half == approx((8 * s, 0), abs=1e-8 * s)


@pytest.mark.parametrize("x", [-0.45, -0.4])
@pytest.mark.parametrize("spin", [-100, -300])
def test_a_bar_that_tips_over_a_crest_lands_its_end_in_the_dip_beyond(x, spin):
    world = world_at(1)
    world.add_arc((0, -30), 30, 90, 100)
    world.add_arc((0, 1), 1, 270, 330)
    bar = add_bar(world, Vec(x, 0.015), 1, spin=spin)
    for _ in ticks(world, 0.2):
        end = bar.pos + Vec.polar(0.5, bar.angle)
        assert end.x < 0 or end.distance_to((0, 1)) < 1 + 1e-8


@pytest.mark.parametrize("reach", [0.05, 0.1, 0.15])
def test_a_bar_that_bridges_the_start_of_a_dip_rests_on_its_ends(reach):
    world = world_at(1)
    world.add_wall((-2, 0), (0, 0), 0)
    world.add_arc((0, 1), 1, 270, 330)
    end = Vec(reach, 1 - (1 - reach**2) ** 0.5)
    start = Vec(reach - (1 - end.y**2) ** 0.5, 0)
    bar = world.add_wall(start + Vec(0, 1e-6), end + Vec(0, 1e-6), 0, fixed=False, friction=1)
    world.run(0.2)
    assert bar.pos == approx((start + end) / 2, abs=1e-6)


@every_scale
@pytest.mark.parametrize("floor", FLOORS)
@pytest.mark.parametrize("height", [0, 0.002, 0.5])
@pytest.mark.parametrize("crowded", [False, True])
def test_a_resting_body_that_is_moved_down_by_hand_slides_along_its_floor(
    s, floor, height, crowded
):
    world = world_at(s)
    FLOORS[floor](world, s)
    place = Vec(8, height / 2 + 0.001) * s
    body = world.add_box(place, (s, height * s)) if height else add_bar(world, place, s)
    crowd_for([body], 30 if crowded else 0)
    world.run(0.1)
    body.pos += (0.2 * s, -0.6 * s)
    world.step()
    assert body.pos == approx((8.2 * s, height / 2 * s), abs=(1e-3 if crowded else 1e-8) * s)
    assert not world.hits


@pytest.mark.parametrize("radius", [0.001, 0.3])
def test_a_ball_that_is_moved_along_a_bowl_stays_in_it(radius):
    world = world_at(1)
    world.add_arc((0, 0), 1, 180, 360)
    ball = world.add_ball((0, radius - 1), radius)
    for _ in range(8):
        world.step()
        ball.x += 1.5 * radius
    world.step()
    assert ball.x > radius and ball.pos.length < 1


@every_scale
@pytest.mark.parametrize("thickness", [0, 1e-4, 1e-2])
def test_a_thin_bar_slides_from_a_flat_up_a_ramp(s, thickness):
    world = world_at(s)
    world.add_wall((0, 0), (8 * s, 0), 0)
    world.add_arc((8 * s, 2 * s), 2 * s, 270, 360)
    centre, options = Vec(7, thickness / 2 + 1e-6) * s, {"vel": (4 * s, 0), "bounce": 0}
    if thickness:
        bar = world.add_box(centre, (s, thickness * s), **options)
    else:
        bar = add_bar(world, centre, s, **options)
    for body in world.bodies:
        body.friction = 0
    energy, highest = world.energy, 0
    for _ in ticks(world, 1):
        highest = max(highest, bar.y)
        assert bar.y >= 0
    assert world.energy == approx(energy, rel=1e-5)
    assert highest == approx((4 * s) ** 2 / (2 * 9.81 * s) + centre.y, rel=1e-3)


@pytest.mark.parametrize("thickness", [0, 0.002])
@pytest.mark.parametrize("corner", [30, 60, 150])
@pytest.mark.parametrize("gap", [1e-4, 7e-4, 3e-3])
def test_a_needle_in_a_crowd_does_not_spear_the_corner_that_it_falls_into(thickness, corner, gap):
    apex, slope = Vec(8, 4), Vec.polar(1, 90 + corner)
    for speed in (1, 9, 30):
        world = world_at(1)
        world.add_track([apex + Vec(0, 3), apex, apex + 3 * slope])
        centre = apex + Vec(-gap - thickness / 2, 0.7)
        options = {"vel": (0, -speed), "friction": 0, "bounce": 0}
        if thickness:
            needle = world.add_box(centre, (0.7, thickness), **options)
        else:
            needle = add_bar(world, centre, 0.7, **options)
        needle.angle = -90
        crowd_for([needle], 30)
        for _ in ticks(world, 0.5):
            tip = needle.pos + Vec.polar(0.35, needle.angle)
            assert slope.cross(tip - apex) < 4e-4 or tip.distance_to(apex) > 3
        assert needle.vel.length < speed + 5


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("gap", [1e-11, 4e-11, 1e-10, 1e-9])  # touching begins at 5e-11
def test_a_corner_that_creeps_to_the_floor_does_not_hide_one_that_strikes_it(side, gap):
    world = world_at(1, gravity=0)
    world.add_box((8, 0.5), (4, 1), fixed=True)
    tilt, rate, creep = side * 1e-6, -side * 1.0, 1e-6
    arm = Vec(side * 0.5, 0.001).rotated(degrees(tilt))  # from the low corner to the centre
    plank = world.add_box(
        Vec(8, 1 + gap) + arm, (1, 0.002), angle=degrees(tilt), spin=degrees(rate), bounce=1,
        vel=(-rate * arm.y, rate * arm.x - creep),
    )  # fmt: skip
    world.step()
    assert world.hits[0].time == approx((abs(tilt) + gap) / (abs(rate) + creep), rel=1e-6)
    assert plank.y > 1.001


@pytest.mark.parametrize("angle", range(0, 360, 45))
@pytest.mark.parametrize("shape", ["ball", "box"])
def test_a_rod_whose_end_is_put_far_away_drags_nothing_out_of_a_ring(angle, shape):
    world = world_at(1)
    world.add_arc((0, 0), 3, 0, 360)
    body = world.add_ball((1, 0), 0.45) if shape == "ball" else world.add_box((1, 0), (0.7, 0.7))
    load, peg = world.add_ball((-1, -1), 0.45, mass=50), world.add_ball((1, 1), 0.1, fixed=True)
    world.add_rod(load, body)
    world.add_rod(body, peg)
    world.step()
    peg.pos = Vec.polar(6, angle)
    for _ in ticks(world, 0.15):
        assert max(body.pos.length, load.pos.length) < 3


def a_pen(world, dice, kind):
    """A closed fence round (8, 4.5), between 3.5 and 5.2 from there."""
    centre, count = Vec(8, 4.5), dice.choice([8, 13])
    posts = [centre + Vec.polar(dice.uniform(3.9, 5), 360 * i / count) for i in range(count)]
    posts.append(posts[0])
    if kind == "walls":
        for start, end in pairwise(posts):
            world.add_wall(start, end, 0)
    elif kind == "arc":
        world.add_arc(centre, 3.6, 0, 360)
    else:
        world.add_track(posts, smooth=kind == "smooth")
    return centre


@pytest.mark.heavy
@pytest.mark.parametrize("kind", ["walls", "arc", "track", "smooth"])
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 12))]
)
def test_thin_things_that_are_thrown_among_heavy_ones_stay_in_a_pen(kind, seed):
    assert farthest_in_a_pen(kind, seed) < 5.5


@pytest.mark.heavy
@pytest.mark.parametrize("seed", [223, 334, 669, 763, 868, 976])
def test_a_bar_stays_on_its_side_where_two_arcs_meet(seed):
    assert farthest_in_a_pen("smooth", seed) < 5.5


@pytest.mark.heavy
@pytest.mark.parametrize("kind", ["walls", "track"])
def test_the_lowest_of_a_sliding_stack_of_bars_stays_on_its_side(kind):
    assert farthest_in_a_pen(kind, 36) < 5.5


@pytest.mark.heavy
def test_a_light_slat_does_not_creep_through_the_floor_under_a_load():
    assert farthest_in_a_pen("track", 3108) < 5.5


def farthest_in_a_pen(kind, seed):
    dice, world = random.Random(seed), world_at(1)
    centre, bodies = a_pen(world, dice, kind), []
    for cell in range(12):
        place = centre + Vec(cell % 4 - 1.5, cell // 4 - 1) * 1.05
        options = {
            "vel": Vec.polar(dice.choice([3, 30]), dice.uniform(0, 360)),
            "mass": dice.choice([0.1, 1, 50]),
            "spin": dice.choice([0, -1500]),
            "friction": dice.choice([0, 0.5]),
        }
        shape = dice.randrange(6)
        if shape < 3:
            bodies.append(add_bar(world, place, 1, **options))
        elif shape == 3:
            bodies.append(world.add_ball(place, dice.choice([0, 0.45]), **options))
        else:
            bodies.append(world.add_box(place, (0.7, dice.choice([0.002, 0.7])), **options))
    world.run(3)
    return max(body.pos.distance_to(centre) for body in bodies)
