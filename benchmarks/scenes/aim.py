"""Both shots that hit a flying target, with a shell that feels air drag in a wind.

The error is the larger miss, in metres, when SciPy flies the shots.
"""

import math

from scipy.integrate import solve_ivp

import parabola as pb

from . import Contestant

GUN, SPEED, AIR_DRAG, WIND = (0, 2), 45, 0.004, (-3, 0)


class Aim(Contestant):
    def __init__(self, count):
        self.world = pb.World((160, 90), wind=WIND)
        self.world.add_wall((-200, 0), (200, 0))
        self.target = self.world.add_ball((70, 25), 1, vel=(-4, 0.5), gravity_scale=0)

    def prepare(self):
        self.world.step()

    def frame(self):
        return self.world.aim(GUN, self.target, SPEED, air_drag=AIR_DRAG)

    def error(self):
        def slope(time, state):
            ux, uy = state[2] - WIND[0], state[3] - WIND[1]
            drag = AIR_DRAG * math.hypot(ux, uy)
            return state[2], state[3], -drag * ux, -9.81 - drag * uy

        def miss(aim):
            flight = solve_ivp(
                slope, (0, aim.time), (*GUN, *aim.vel), "DOP853", rtol=1e-13, atol=1e-12
            )
            return math.dist(flight.y[:2, -1], self.target.pos + self.target.vel * aim.time)

        direct, lob = self.frame()
        return max(miss(direct), miss(lob))
