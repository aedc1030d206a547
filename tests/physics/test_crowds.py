"""Islands that are too large for the exact solver."""

import math
import random
from itertools import combinations, pairwise

import pytest
from physics.scaled import G, ticks
from pytest import approx

import parabola as pb
from parabola.native import loader, parallel_for
from parabola.physics.api.internal import is_iterated

heavy = pytest.mark.heavy


def a_stack(count, rotates=True, load=1):
    world = pb.World((40, 90), border="stop", rotates=rotates)
    boxes = [world.add_box((20, 0.5 + i), (1, 1), friction=0.6) for i in range(count)]
    boxes[-1].mass = load
    return world, boxes


def gap(joint):
    return joint.ends[0].distance_to(joint.ends[1])


@pytest.mark.parametrize(("count", "exact"), [(14, True), (25, True), (26, False)])
def test_a_stack_is_exact_up_to_24_touching_pairs_and_looks_the_same_beyond(count, exact):
    world, boxes = a_stack(count, rotates=False)
    for _ in ticks(world, 1):
        for i, box in enumerate(boxes):
            assert box.y == approx(0.5 + i, abs=1e-9 if exact else 0.002 * (i + 1))
    assert is_iterated(boxes[0]) != exact


@pytest.mark.parametrize(("speed", "exact"), [(0.29, False), (0.31, True)])
def test_a_shrunken_heap_is_exact_again_unless_it_only_trembles(speed, exact):
    world = pb.World((40, 90), rotates=True)
    world.add_box((20, -1), (40, 2), fixed=True, friction=0)
    boxes = [world.add_box((20, 0.5 + i), (1, 1), vel=(speed, 0)) for i in range(26)]
    world.run(0.2)
    assert is_iterated(boxes[0])
    for box in boxes[3:]:
        box.remove()
    world.run(1)
    assert is_iterated(boxes[0]) != exact


@heavy
@pytest.mark.parametrize("speed", [0.1, 0.3, 1])
def test_a_tower_that_is_set_rocking_comes_to_rest(speed):
    world = pb.World((40, 20), border="stop", rotates=True)
    for floor in (0, 2.9, 5.8):
        for x in (18.7, 21.3):
            world.add_box((x, floor + 1.2), (0.5, 2.4), mass=5, friction=0.7)
        top = world.add_box((20, floor + 2.65), (3.4, 0.5), mass=7, friction=0.7)
    top.vx = speed
    world.run(25)
    assert top.pos == approx((20, 8.45), abs=0.1)
    assert not any(body.vel or body.spin for body in world.bodies)


@heavy
@pytest.mark.parametrize("seed", range(12))
def test_a_nudged_tower_of_unequal_masses_comes_to_rest(seed):
    dice, floor = random.Random(seed), 0
    world = pb.World((40, 30), border="stop", rotates=True)
    for storey in range(5):
        height, mass = dice.uniform(1, 2.5), dice.uniform(2, 12) if storey else 2
        for x in (18.7, 21.3):
            world.add_box((x, floor + height / 2), (0.6, height), mass=mass, friction=0.7)
        floor += height + 0.5
        top = world.add_box((20, floor - 0.25), (3.4, 0.5), mass=dice.uniform(3, 12), friction=0.7)
    top.vx = 0.1
    world.run(10)
    assert top.pos == approx((20, floor - 0.25), abs=0.02)
    assert not any(body.vel or body.spin for body in world.bodies)


@heavy
@pytest.mark.parametrize(("count", "seed"), [(32, 0), (32, 1), (32, 2), (200, 0), (500, 0)])
def test_a_heap_that_is_made_overlapping_comes_apart_and_does_not_burst(count, seed):
    dice, world = random.Random(seed), pb.World((60, 160), border="stop", rotates=True)
    side = math.sqrt(count / 8)  # They would cover it three times over.
    for _ in range(count):
        world.add_ball((30 + dice.uniform(-side, side), 140 + dice.uniform(0, side)), 0.5)
    world.run(2)
    # Beside its fall, none has the speed that would lift it by its own diameter.
    balls = world.bodies
    assert max((ball.vel + pb.Vec(0, 2 * G)).length for ball in balls) < math.sqrt(2 * G)
    assert min(math.dist(a, b) for a, b in combinations([b.pos for b in balls], 2)) > 0.95


@heavy
@pytest.mark.parametrize("seed", range(6))
def test_a_ball_that_is_made_inside_a_full_jar_throws_none_out(seed):
    dice, world = random.Random(seed), pb.World((6, 30), border="stop", rotates=True)
    for i in range(40):
        radius = dice.uniform(0.3, 0.6)
        world.add_ball((0.7 + 1.5 * (i % 4), 1 + 1.3 * (i // 4)), radius, mass=radius, friction=0.2)
    world.run(6)
    world.add_ball((dice.uniform(2, 4), 1.5), 0.9, friction=0.2)
    # Less than would lift a ball by its own diameter.
    for _ in ticks(world, 2):
        assert max(ball.vy for ball in world.bodies) < math.sqrt(2 * G * 0.6)


def a_shower(count, seed, friction):
    """Balls that will lie ten deep."""
    world = pb.World((0.4 * count, 600), gravity=(0, -500), border="bounce")
    dice, across = random.Random(seed), int(0.026 * count)
    for i in range(count):
        pos = 8 + 15.3 * (i % across) + dice.uniform(-5, 5), 8 + 15 * (i // across)
        vel = pb.Vec.polar(100, dice.uniform(0, 360))
        world.add_ball(pos, 2, vel=vel, bounce=0.3, friction=friction)
    return world


@heavy
@pytest.mark.soak
@pytest.mark.parametrize(
    ("count", "seed", "friction", "seconds"),
    [(8000, 1, 0.3, 6), (2000, 0, 0, 20), (2000, 2, 0, 20)],
)
def test_a_wide_pile_that_lands_hard_and_jams_still_sleeps(count, seed, friction, seconds):
    world = a_shower(count, seed, friction)
    world.run(seconds)
    assert not any(ball.vel for ball in world.bodies)


@heavy
def test_a_pile_that_is_woken_does_not_sag():
    world = a_shower(500, 1, 0.3)
    world.run(8)
    places = [ball.pos for ball in world.bodies]
    assert not any(ball.vel for ball in world.bodies)
    max(world.bodies, key=lambda ball: ball.y).vy = -0.1
    for _ in ticks(world, 0.5):
        moves = map(math.dist, places, (ball.pos for ball in world.bodies))
        assert max(moves) < 0.01 * 2


@heavy
def test_a_stack_of_twenty_stands_for_an_hour_and_sleeps():
    world, boxes = a_stack(20)
    world.run(3600)
    assert (*boxes[-1].pos, boxes[-1].angle) == approx((20, 19.5, 0), abs=1e-9)
    assert all(box.vel == (0, 0) for box in boxes)


@heavy
@pytest.mark.parametrize("count", [20, 40])
def test_a_thousandfold_load_does_not_crush_a_stack(count):
    world, boxes = a_stack(count, load=1000)
    world.run(10)
    assert boxes[-1].pos == approx((20, count - 0.5), abs=0.003 * count)
    assert boxes[-1].speed == 0


@heavy
# 55 boxes are found one by one, and 66 at once. 378 keep their order, and 820 are cut into tiles.
@pytest.mark.parametrize("rows", [10, 11, 27, 28, 40])
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_pyramid_stands_and_sleeps_and_the_ground_bears_it(rows, shuffled):
    world = pb.World((100, 60), border="stop", rotates=True)
    places = [(20 + i + row / 2, 0.5 + row) for row in range(rows) for i in range(rows - row)]
    if shuffled:
        world.random.shuffle(places)
    boxes = [world.add_box(place, (1, 1), friction=0.6) for place in places]
    top = max(boxes, key=lambda box: box.y)
    world.run(5)
    assert top.pos == approx((20 + (rows - 1) / 2, rows - 0.5), abs=0.002 * rows)
    assert not any(box.vel for box in world.bodies)
    assert top.forces["normal"].y == approx(G, rel=0.02)


@heavy
@pytest.mark.parametrize("count", [20, 30, 60])  # up to 24 get colours of their own
def test_a_plank_on_many_balls_rests_on_them_all(count):
    world = pb.World((70, 20), border="stop", rotates=True)
    balls = [world.add_ball((0.5 + i, 0.5), 0.5, friction=0.5) for i in range(count)]
    plank = world.add_box((count / 2, 1.5), (count, 1), mass=count, friction=0.5)
    world.run(3)
    assert plank.pos == approx((count / 2, 1.5), abs=0.005) and not plank.vel
    assert sum(ball.forces["normal"].y for ball in balls) == approx(count * G, rel=0.01)
    assert plank.forces["normal"].y == approx(count * G, rel=0.01)


@heavy
@pytest.mark.parametrize("seed", range(4))
def test_boxes_in_a_crowd_move_as_polygons_of_their_shape_do(seed):
    def poses(as_polygons):
        dice, world = random.Random(seed), pb.World(gravity=(0, 0), rotates=True)
        for i in range(64):
            pos, angle = pb.Vec(i % 8, i // 8), dice.uniform(0, 360)
            x, y = dice.uniform(0.3, 0.5), dice.uniform(0.3, 0.5)
            options = {"vel": (3.5, 3.5) - pos, "spin": dice.uniform(-90, 90), "friction": 0.4}
            if as_polygons:
                corners = [pos + corner for corner in [(x, y), (-x, y), (-x, -y), (x, -y)]]
                body = world.add_polygon(corners, **options)
            else:
                body = world.add_box(pos, (2 * x, 2 * y), **options)
            body.angle, body._state.jammed = angle, 30
        world.run(0.1)
        assert all(map(is_iterated, world.bodies)) and any(body.touching for body in world.bodies)
        return [part for body in world.bodies for part in (*body.pos, body.angle)]

    assert poses(False) == approx(poses(True), abs=1e-7)


@heavy
def test_every_pair_that_touches_in_a_pile_has_had_a_hit():
    world, seen = pb.World((8, 30), gravity=(0, -20), border="stop"), set()
    for _ in range(60):
        place, radius = (world.random.uniform(1, 7), 12), world.random.uniform(0.3, 0.7)
        world.add_ball(place, radius, bounce=0.1, friction=0.3)
        for _ in ticks(world, 0.75):
            seen |= {frozenset((hit.a, hit.b)) for hit in world.hits}
    touching = {
        frozenset((a, b))
        for a in world.bodies
        for b in world.bodies
        if a is not b and a.pos.distance_to(b.pos) <= a.radius + b.radius
    }
    assert len(touching) > 60 and touching <= seen
    for _ in ticks(world, 5):
        pass
    assert not any(world.hits for _ in ticks(world, 1))


@heavy
def test_frictionless_balls_in_a_crowd_keep_their_momentum_along_the_floor():
    world = pb.World()
    world.add_wall((-500, 0), (500, 0))
    for i in range(90):
        world.add_ball((i % 10 * 1.01 + i // 10 % 2 / 2, 0.6 + i // 10), 0.5, vel=(2, 0), bounce=0)
    crowded = [any(map(is_iterated, world.bodies)) for _ in ticks(world, 3)]
    assert any(crowded)
    assert world.momentum.x == approx(180, rel=1e-9)


@pytest.mark.parametrize("hinged", [False, True])
@pytest.mark.parametrize(
    "count",
    [
        34,
        *(pytest.param(count, marks=heavy) for count in (32, 50, 202)),
        pytest.param(1000, marks=[heavy, pytest.mark.soak]),
    ],
)
def test_no_link_of_a_loaded_chain_stretches(count, hinged):
    world, last, link = pb.World(), None, 5 / count
    for i in range(count):
        mass = 100 if i == count - 1 else 1
        if hinged:
            body = world.add_box(((i + 0.5) * link, 0), (link, link / 4), mass=mass)
            body.tag = body.ignores = "link"
            world.add_hinge(body, last, at=(i * link, 0))
        else:
            body = world.add_ball(((i + 1) * link, 0), link / 5, mass=mass)
            world.add_rod(body, last or (0, 0))
        last = body
    start = world.energy
    for _ in ticks(world, 1.5 if pb.compiled else 0.1):
        assert max(abs(gap(joint) / link - (not hinged)) for joint in world.joints) < 1e-3
        assert world.energy <= start + 1e-3 * G * count


def a_hanging_chain(count, hinged, angle):
    """Links of 0.25 and unit mass, and the energy that they have to swing with."""
    world, last, step = pb.World(), None, pb.Vec.polar(0.25, angle - 90)
    for i in range(count):
        options = {"tag": "link", "ignores": "link"}
        if hinged:
            body = world.add_box(step * (i + 0.5), (0.25, 0.05), angle=angle - 90, **options)
            world.add_hinge(body, last, at=step * i)
        else:
            body = world.add_ball(step * (i + 1), 0.05, **options)
            world.add_rod(body, last or (0, 0))
        last = body
    return world, sum(G * (body.y + body.pos.length) for body in world.bodies)


@heavy
@pytest.mark.parametrize("hinged", [False, True])
@pytest.mark.parametrize("angle", [45, 90])
def test_a_chain_just_too_long_to_be_exact_keeps_its_energy(hinged, angle):
    world, swing = a_hanging_chain(34, hinged, angle)
    start = world.energy
    for _ in ticks(world, 6):
        assert world.energy == approx(start, abs=0.001 * swing)
    assert is_iterated(world.bodies[0])


@heavy
def test_each_rod_of_a_long_whirling_chain_bears_what_lies_beyond_it():
    world, last, rods = pb.World(gravity=(0, 0)), (0, 0), []
    for i in range(1, 41):
        ball = world.add_ball((0.25 * i, 0), 0.05, vel=(0, 0.5 * i))
        rods.append(world.add_rod(ball, last))
        last = ball
    world.run(1)
    pulls = [sum(2 * 2 * 0.25 * i for i in range(first, 41)) for first in range(1, 41)]
    assert [rod.force.length for rod in rods] == approx(pulls, rel=2e-3)
    assert last.speed == approx(20, rel=1e-3)


def a_cloth(count, **options):
    world, knots = pb.World(), {}
    for i in range(count):
        for j in range(count):
            knot = knots[i, j] = world.add_ball((0.2 * i, -0.2 * j), 0.04, fixed=j == 0)
            for other in ((i - 1, j), (i, j - 1)):
                if other in knots and j > 0:
                    world.add_rod(knot, knots[other], **options)
    return world, knots


@heavy
def test_a_swinging_cloth_keeps_its_rods_within_two_per_cent():
    world, knots = a_cloth(20)
    for (_, j), knot in knots.items():
        knot.vel = 0.3 * j, 0
    for _ in ticks(world, 3):
        assert max(abs(gap(rod) / 0.2 - 1) for rod in world.joints) < 0.02


@heavy
def test_each_top_rod_of_a_cloth_bears_its_column():
    world, _ = a_cloth(12)
    world.run(3)
    assert world.joints[0].force.length == approx(11 * G, rel=0.01)


@heavy
@pytest.mark.parametrize(("share", "tears"), [(0.9, True), (2, False)])
def test_a_cloth_tears_where_its_weight_is_too_much(share, tears):
    world, knots = a_cloth(12, strength=share * 11 * G)
    world.run(2)
    assert (knots[5, 11].y < -5) == tears


@heavy
@pytest.mark.parametrize("spin", [25, 200])
def test_no_box_gets_out_of_a_turning_drum_with_thin_walls(spin):
    world = pb.World(rotates=True)
    drum = world.add_track([(-3, -3), (3, -3), (3, 3), (-3, 3)], closed=True, spin=spin)
    boxes = [
        world.add_box((i % 14 * 0.4 - 2.6, i // 14 * 0.4 - 2.6), (0.25, 0.25), friction=0.6)
        for i in range(196)
    ]
    world.run(6)
    assert max(abs(part) for box in boxes for part in drum.to_local(box.pos)) < 3


@heavy
def test_a_crowd_is_restored_whole():
    world, boxes = a_stack(30)
    cloth = [world.add_ball((5 + i, 20), 0.2) for i in range(40)]
    for a, b in pairwise(cloth):
        world.add_rod(a, b)
    boxes[10].push((20, 0))
    world.run(0.5)
    moment = world.snapshot()
    world.run(2)
    checksum = world.checksum()
    world.restore(moment)
    assert math.isfinite(boxes[0].predict(0.2).apex.y)
    world.run(2)
    assert world.checksum() == checksum


def a_mixed_heap(count):
    """Balls, boxes and triangles, and every seventh a shape that the kernels do not take."""
    world = pb.World((0.5 * count**0.5 + 8, 200), border="stop", rotates=True, seed=count)
    across = int(world.size.x / 0.7)
    for i in world.random.sample(range(count), count):
        x, y = 0.4 + i % across * 0.7, 0.4 + i // across * 0.7
        options = {"friction": 0.4, "bounce": 0.2, "vel": (world.random.uniform(-1, 1), -2)}
        if i % 7 == 0:
            world.add_ball((x, y), 0.3, rolling_friction=0.01 * (count < 100), **options)
        elif i % 3 == 0:
            world.add_polygon([(x - 0.3, y - 0.2), (x + 0.3, y - 0.2), (x, y + 0.3)], **options)
        else:
            world.add_box((x, y), (0.6, 0.5), **options)
    return world


def a_wall(rows):
    """From 72 rows, two threads measure its pairs too."""
    world = pb.World((rows + 2, 200), border="stop", rotates=True)
    for row in range(rows):
        for i in range(rows):
            world.add_box((1 + i + row % 2 / 2, 0.5 + row), (1, 1), friction=0.6)
    return world


def a_net(count):
    world, knots = a_cloth(count)
    for (_, j), knot in knots.items():
        knot.vel = 0.1 * j, 0
    return world


@heavy
@pytest.mark.parametrize(("make", "count"), [(a_mixed_heap, 1200), (a_net, 30), (a_wall, 72)])
def test_the_same_bits_with_one_thread_or_two_and_with_any_vector_code(make, count, monkeypatch):
    def checksum():
        world = make(count)
        world.run(0.1 if make is a_wall else 1.5)
        crowd = world._world_state.crowd
        assert crowd.tiles.count > 1  # It has been cut in two.
        return world.checksum()

    monkeypatch.setattr(parallel_for, "core_count", lambda: 2)
    usual = checksum()
    monkeypatch.setattr(parallel_for, "core_count", lambda: 1)
    assert checksum() == usual
    for narrower in (loader._wide[:1], []):
        monkeypatch.setattr(loader, "_wide", narrower)
        assert checksum() == usual


@heavy
@pytest.mark.parametrize(("make", "count"), [(a_mixed_heap, 80), (a_mixed_heap, 900), (a_net, 14)])
def test_a_crowd_goes_on_alike_whether_or_not_it_is_restored_and_looked_at(make, count):
    left_alone, world = make(count), make(count)
    for _ in ticks(left_alone, 2):
        moment, body = world.snapshot(), world.bodies[world.ticks * 7 % len(world.bodies)]
        if world.ticks % 5 == 0:
            world.run(0.05)
            world.restore(moment)
        assert body.ground is not body and all(math.isfinite(f.point.x) for f in body.each_force)
        world.step()
    assert any(map(is_iterated, world.bodies))
    assert world.checksum() == left_alone.checksum()


def meddle(world):
    """One change of the kinds that a game makes to a heap."""
    dice = world.random
    body, other = dice.sample([each for each in world.bodies if not each.fixed], 2)
    match dice.randrange(7):
        case 0:
            for each in dice.sample(world.bodies, 25):
                each.remove()
        case 1:
            for _ in range(25):
                world.add_ball(dice.choice(world.bodies).pos, 0.2, bounce=0.5)
        case 2:
            body.pos = other.pos + pb.Vec(0, 0.2)
        case 3:
            body.vel = pb.Vec.polar(dice.uniform(1, 200), dice.uniform(0, 360))
        case 4:
            body.mass *= 10
        case 5:
            body.fixed, body.vel = True, (0, 0)
        case 6:
            world.add_spring(body, other, stiffness=1)


@heavy
@pytest.mark.parametrize(("count", "seed"), [(260, 0), (400, 1), (800, 2)])
def test_a_heap_that_is_meddled_with_stays_in_its_box_and_replays_alike(count, seed):
    def play():
        for _ in range(15):
            meddle(world)
            world.run(4 * world.dt)
            assert all(0 < body.x < world.size.x and body.y > 0 for body in world.bodies)
        return world.checksum()

    world = a_mixed_heap(count)
    world.random.seed(seed)
    world.run(1.5)
    moment = world.snapshot()
    first = play()
    world.restore(moment)
    assert play() == first


@heavy
@pytest.mark.parametrize("seconds", [1.5, 12])  # awake, and asleep
def test_the_forces_between_two_of_a_heap_are_equal_and_opposite_and_bear_it(seconds):
    world = pb.World((12, 40), border="stop", rotates=True)
    for row in range(11):
        for i in range(11 - row):
            world.add_box((0.7 + i + row / 2, 0.5 + row), (1, 1), friction=0.6)
    for _ in ticks(world, seconds):
        if seconds < 2:
            world.bodies[-1]._state.still_ticks = 0
    for box in world.bodies:
        assert sum((force.vector for force in box.each_force), pb.Vec()).length < 0.05 * G
        assert box.y < 1 or box.ground.y == approx(box.y - 1, abs=0.02)
        for other in box.touching:
            if isinstance(other, pb.Body):
                assert box in other.touching
                there = [force.vector for force in other.each_force if force.source is box]
                here = [force.vector for force in box.each_force if force.source is other]
                assert sum(here + there, pb.Vec()).length < 1e-9


@heavy
def test_a_change_to_one_rod_of_a_swinging_cloth_takes_effect_at_once():
    world = a_net(12)
    world.run(0.5)
    longer, weaker = world.joints[-1], world.joints[0]
    longer.length = 0.3
    world.run(0.5)
    assert gap(longer) == approx(0.3, rel=0.02)
    weaker.strength = 1
    world.run(0.1)
    assert not weaker.alive


@heavy
def test_those_that_ignore_each_other_pass_through_in_a_crowd():
    world = pb.World((10, 40), border="stop", rotates=True)
    for i in range(100):
        world.add_box((0.5 + i % 10, 0.5 + i // 10), (1, 1), tag="wall" if i >= 50 else "base")
    ghost = world.add_ball((4.5, 5.5), 0.4, tag="ghost", ignores="wall")
    world.run(1)
    assert is_iterated(ghost) and ghost.y == approx(5.4, abs=0.03)
