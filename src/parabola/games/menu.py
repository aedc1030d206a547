"""The menu: a card for each game, and a ball that hops to the one that is chosen."""

import parabola as pb
from parabola import games

CARDS = (
    ("toss", "Toss", "Pick up a ball and throw it."),
    ("drift", "Drift", "Fly a ship that never wants to stop."),
    ("kickoff", "Kickoff", "Follow a football along its parabola."),
    ("planetx", "Planet X", "Defend a small planet with shots that orbit it."),
    ("tank", "Tank", "Ride flying ledges and outshoot the aliens, or a friend."),
)
PLACES = [pb.Vec(160 + 240 * index, 290) for index in range(len(CARDS))]
CARD = pb.Vec(216, 264)
STEPS = [step / 12 for step in range(13)]  # along an arc
HOP = 0.62  # seconds
GOLD, PALE = "#ffc84e", "#aab4e6"

world = pb.World(size=(1280, 720), gravity=(0, -1700))
ball = world.add_ball((-20, 560), 11, color=GOLD, trail=0.6, layer=1)
game = pb.Game(world, title="Parabola", background="#0b0d22")
game.add_sprite("planetx/art/space", (640, 360), 1280, layer=-2)
game.unit = "px"
state = game.state
state.chosen = 0
state.pointer = game.pointer.pos


def hop() -> None:
    """Throw the ball so that it lands on the chosen card as the next hop begins."""
    landing = PLACES[state.chosen] + pb.Vec(0, CARD.y / 2 + ball.radius + 6)
    ball.vel = (landing - ball.pos) / HOP - world.gravity * HOP / 2
    game.cancel(hop)
    game.after(HOP, hop)


def choose(index: int) -> None:
    if index % len(CARDS) != state.chosen:
        state.chosen = index % len(CARDS)
        game.play("click")


def card_at(point: pb.Vec) -> int | None:
    for index, place in enumerate(PLACES):
        if abs(point.x - place.x) < CARD.x / 2 and abs(point.y - place.y) < CARD.y / 2:
            return index
    return None


@game.on_press("left", "right", "pad_left", "pad_right")
@game.on_press("pad_left_stick_left", "pad_left_stick_right")
def move(key: str) -> None:
    choose(state.chosen + (1 if key.endswith("right") else -1))


@game.on_press("enter", "space", "pad_a", "pad_start", "click", *"12345")
def start(key: str) -> None:
    index = int(key) - 1 if key.isdigit() else state.chosen
    if (picked := card_at(game.pointer.pos) if key == "click" else index) is not None:
        state.chosen = picked
        game.launch(games.script(CARDS[picked][0]))


@game.on_tick
def follow_pointer() -> None:
    if game.pointer.pos != state.pointer:
        state.pointer = game.pointer.pos
        if (index := card_at(state.pointer)) is not None:
            choose(index)


def draw_preview(canvas: pb.Canvas, name: str, middle: pb.Vec) -> None:
    """A moment of each game, over and over."""
    time, phase = world.time, world.time / 2 % 1
    arc = [middle + pb.Vec(-72 + 144 * t, -44 + 440 * t * (1 - t)) for t in (phase, *STEPS)]
    if name == "toss":
        for color, x, beat in (("#ff7062", -52, 1.1), ("#4abeff", 0, 0.9), ("#48dcaa", 52, 0.7)):
            t = time / beat % 1
            canvas.circle(middle + pb.Vec(x, -48 + 400 * beat * beat * t * (1 - t)), 17, color)
    elif name == "drift":
        way = [
            middle + pb.Vec(62 * pb.sin(90 * t), 10 + 44 * pb.sin(180 * t))
            for t in (time - step / 16 for step in range(14))
        ]
        canvas.lines(way, "#4abeff70", 3)
        canvas.image("ship", way[0], 50, angle=(way[0] - way[1]).angle)
    elif name == "kickoff":
        canvas.dots(arc[1:], "#ffffff70", 2)
        canvas.image("football", arc[0], 34, angle=-300 * time)
    elif name == "planetx":
        canvas.image("planetx/art/air", middle, 130)
        canvas.image("planetx/art/planet", middle, 100)
        canvas.image("planetx/art/tank", middle + pb.Vec(0, 60), 30)
        for angle in range(0, 100, 14):
            place = middle + pb.Vec.polar(82, angle - 120 * time)
            canvas.image("planetx/art/shell", place, 14, angle=angle - 120 * time - 90)
    else:
        canvas.image("tank/art/saucer", middle + pb.Vec(56, 52 + 6 * pb.sin(200 * time)), 58)
        canvas.image("tank/art/nozzle", middle + pb.Vec(-50, -30), 34, angle=66, pivot=(-17, 0))
        canvas.image("tank/art/green", middle + pb.Vec(-50, -42), 68)
        shot = [middle + pb.Vec(-36 + 92 * t, 2 + 210 * t - 160 * t * t) for t in STEPS]
        canvas.dots(shot[: 1 + int(phase * 2 % 1 * len(shot))], "#ffe9a8", 2.5)


@game.on_draw(layer=-1)
def draw(canvas: pb.Canvas) -> None:
    canvas.text("Parabola", (640, 622), 84, "white", bold=True)
    canvas.text("Games of motion", (640, 558), 24, PALE)
    for index, ((name, title, _), place) in enumerate(zip(CARDS, PLACES, strict=True)):
        chosen = index == state.chosen
        canvas.image(f"card_{name}", place, CARD)
        draw_preview(canvas, name, place + pb.Vec(0, 24))
        canvas.text(title, place - pb.Vec(0, 102), 26, GOLD if chosen else "white", bold=True)
        edge = CARD + pb.Vec(8, 8) * chosen
        canvas.rect(place, edge, GOLD if chosen else "#ffffff28", 1.5 + 2 * chosen, corner=20)
    canvas.text(CARDS[state.chosen][2], (640, 108), 26, "white")
    canvas.text(
        "← → and Enter, or click     In any game, F1 shows the physics and Esc leaves",
        (640, 44),
        18,
        PALE,
    )


hop()
game.run()
