"""Snapshots and checksums: the same start always gives the same bits."""

import os
import pickle
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from physics import scenes

import parabola as pb


@pytest.mark.heavy
def test_the_same_bits_in_a_new_process_compiled_or_not(tmp_path):
    binaries = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(pb.__file__).parent, tmp_path / "parabola", ignore=binaries)

    def run(folder, hash_seed):
        environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, scenes.__file__]
        return subprocess.check_output(command, env=environment, text=True).split(" ", 1)

    installed, source = run(Path(pb.__file__).parents[1], "1"), run(tmp_path, "2")
    assert (installed[0], source[0]) == (str(pb.compiled), "False")
    assert installed[1] == source[1]


def test_a_restored_world_repeats_itself_however_it_is_looked_at():
    world, dice = scenes.everything(3), random.Random(0)
    moments, checksums = [], []
    for _ in range(70):
        moments.append(world.snapshot())
        checksums.append(world.checksum())
        world.step()
    for start in dice.sample(range(60), 6):
        world.restore(moments[start])
        for tick in range(start, start + 10):
            body = dice.choice(world.bodies)
            assert len(body.accel) == 2
            assert body.grounded or body.ground is None
            assert len(body.predict(0.04).points) <= 3
            assert world.checksum() == checksums[tick]
            world.step()


def test_restore_keeps_bodies_valid_and_undoes_everything():
    world = pb.World()
    ball = world.add_ball((1, 5), 0.5, color="red")
    wall = world.add_wall((0, 0), (5, 0))
    spring = world.add_spring(ball, (1, 9), 2)
    world.run(1)
    moment, checksum, pos = world.snapshot(), world.checksum(), ball.pos
    roll = world.random.random()
    late = world.add_box((3, 3), (1, 1))
    ball.color, ball.mass, wall.y, world.gravity = "blue", 9, -4, (1, 1)
    world.run(1)
    ball.remove()
    assert not spring.alive
    world.restore(moment)
    assert world.checksum() == checksum
    assert (world.bodies, world.springs, late.alive) == ([ball, wall], [spring], False)
    assert (ball.pos, ball.color, ball.mass, world.time) == (pos, "red", 1, 1)
    assert world.random.random() == roll


@pytest.mark.parametrize(
    ("name", "value", "counts"),
    [("x", 1 + 1e-15, True), ("drag", 1, True), ("tag", "a", True), ("color", "red", False)],
)
def test_the_checksum_sees_physics_and_not_looks(name, value, counts):
    world = pb.World()
    ball = world.add_ball((1, 1), 1)
    before = world.checksum()
    setattr(ball, name, value)
    assert (world.checksum() != before) == counts


def test_a_field_that_raises_leaves_the_world_as_it_was():
    world = scenes.everything()
    world.run(0.1)
    reference = scenes.everything()
    reference.run(0.2)
    before = world.checksum()
    calls = iter(range(700, -1, -1))
    field = world.add_field(lambda pos, vel: (0, 1 / next(calls)))
    with pytest.raises(ZeroDivisionError):
        world.step()
    world.remove_field(field)
    assert world.checksum() == before
    world.run(0.1)
    assert world.checksum() == reference.checksum()


def test_a_vec_or_a_part_that_is_kept_never_changes_as_others_are_made():
    start = pb.Vec(1, 2)
    whole = [start * n for n in range(40)]
    xs, ys = [(start * n).x for n in range(40)], [(start * n).y for n in range(40)]
    assert whole == list(zip(xs, ys, strict=True)) == [(n, 2 * n) for n in range(40)]


def test_restyling_a_body_leaves_those_that_looked_the_same():
    world = pb.World()
    a, b, c = (world.add_ball((x, 1), 0.1, color="red", trail=1) for x in (1, 2, 3))
    a.trail, b.trail, b.color, c.color = True, 2, "blue", "green"
    assert [(ball.color, ball.trail) for ball in (a, b, c)] == [
        ("red", True),
        ("blue", 2),
        ("green", 1),
    ]
    assert a.trail is True


def test_classes_name_their_own_modules_and_a_vec_pickles_alike_compiled_or_not():
    assert pb.Body.__module__ == "parabola.physics.api.body"
    assert (pb.Vec.__module__, pb.sin.__module__) == ("parabola.common.vec", "parabola.common.trig")
    # Every build must write these bytes and read them.
    pickled = (
        b"\x80\x02cparabola.common.vec\nVec\nq\x00"
        b"G?\xf0\x00\x00\x00\x00\x00\x00G@\x00\x00\x00\x00\x00\x00\x00\x86q\x01\x81q\x02."
    )
    assert pickle.dumps(pb.Vec(1, 2), protocol=2) == pickled
    assert repr(pickle.loads(pickled)) == "Vec(1.0, 2.0)"
