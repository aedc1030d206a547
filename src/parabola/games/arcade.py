"""What the two arcade games share: the title, pause and game-over screens, and the high scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import parabola as pb
from parabola.games.display import GOLD, INK, PALE, Tally, draw_hints

BUTTON = pb.Vec(236, 56)
SCORES_KEPT = 5


class Choice(NamedTuple):
    """A button on a screen. The first of its keys is written on it."""

    label: str
    keys: tuple[str, ...]
    action: Callable[[], object]


def offer(game: pb.Game, scene: pb.Scene, height: float, *choices: Choice) -> None:
    """Put a row of buttons on a screen, for keys, pads, the mouse and fingers alike."""
    first = 640 - (len(choices) - 1) * (BUTTON.x + 20) / 2
    places = [pb.Vec(first + index * (BUTTON.x + 20), height) for index in range(len(choices))]

    def pointed_at(place: pb.Vec) -> bool:
        x, y = game.pointer.screen_pos - place
        return abs(x) < BUTTON.x / 2 and abs(y) < BUTTON.y / 2 + 8

    @scene.on_press("click", *(key for choice in choices for key in choice.keys))
    def choose(key: str) -> None:
        for choice, place in zip(choices, places, strict=True):
            if key in choice.keys or (key == "click" and pointed_at(place)):
                game.play("click")
                choice.action()

    @scene.on_draw
    def draw(canvas: pb.Canvas) -> None:
        screen = canvas.screen
        for choice, place in zip(choices, places, strict=True):
            fill, ink, faint = (
                (GOLD, INK, "#14163aa0") if choice is choices[0] else ("#2b2e66", "white", PALE)
            )
            key = choice.keys[-1].removeprefix("pad_") if game.pad.connected else choice.keys[0]
            screen.rect(place, BUTTON, fill, corner=28)
            screen.rect(place, BUTTON, "white" if pointed_at(place) else "#ffffff30", 2, corner=28)
            screen.text(choice.label, place - pb.Vec(92, 0), 23, ink, anchor="left", bold=True)
            key = key.title().replace("Escape", "Esc")
            screen.text(key, place + pb.Vec(94, 0), 16, faint, anchor="right")


class Arcade:
    """Adds the scenes "title", "play", "paused" and "over" to a game.

    The game starts a round, with a new `game.state.tally`, on entering `title` or `play`.
    """

    def __init__(self, game: pb.Game, motto: str, stage_word: str) -> None:
        self.game, self.motto, self.stage_word = game, motto, stage_word
        self.title = game.add_scene("title")
        self.play = game.add_scene("play")
        self.paused = game.add_scene("paused", pauses=True)
        self.over = game.add_scene("over")
        self.again = Choice("Play again", ("enter", "r", "pad_a"), lambda: game.go("play"))
        self.leave = Choice("Title", ("escape", "q", "pad_back"), lambda: game.go("title"))

        self.title.on_enter(self.set_volume)
        self.title.on_draw(self.draw_title)
        self.play.on_enter(self.set_volume)
        self.play.on_press("p", "escape", "pad_start", "pad_back")(lambda: game.go("paused"))
        self.play.add_button("p", (-44, -112), 28, label="II")
        self.play.on_tick(self.end_if_lost)
        self.paused.on_draw(self.draw_pause)
        self.over.on_enter(self.record_score)
        self.over.on_draw(self.draw_result)
        game.on_press("m")(self.switch_sound)
        offer(
            game,
            self.paused,
            320,
            Choice("Resume", ("p", "escape", "enter", "pad_start", "pad_a"), game.resume),
            Choice("Restart", ("r", "pad_y"), lambda: game.go("play")),
            Choice("Title", ("q", "pad_back"), lambda: game.go("title")),
        )

    @property
    def tally(self) -> Tally:
        """The present round's score and lives."""
        tally: Tally = self.game.state.tally
        return tally

    @property
    def scores(self) -> list[list[int]]:
        """The best [score, stage] pairs, best first."""
        scores: list[list[int]] = self.game.saved.get("scores", [])
        return scores

    def set_volume(self) -> None:
        self.game.volume = 0.35 if self.game.scene is self.title else 1

    def switch_sound(self) -> None:
        self.game.muted = not self.game.muted

    def end_if_lost(self) -> None:
        if self.tally.verdict:
            self.game.go("over")

    def record_score(self) -> None:
        if self.tally.score:
            scores = [*self.scores, [self.tally.score, self.tally.stage]]
            self.game.saved["scores"] = sorted(scores, reverse=True)[:SCORES_KEPT]
        # The buttons wait, or a player who is still firing would press one.
        self.over.after(1, lambda: offer(self.game, self.over, 150, self.again, self.leave))

    def draw_title(self, canvas: pb.Canvas) -> None:
        screen = canvas.screen
        screen.text(self.game.title, (59, 631), 88, "#14163a90", anchor="left", bold=True)
        screen.text(self.game.title, (56, 636), 88, "white", anchor="left", bold=True)
        screen.text(self.motto, (60, 570), 24, GOLD, anchor="left")
        if self.scores:
            self.draw_scores(screen, pb.Vec(1090, 662))

    def draw_pause(self, canvas: pb.Canvas) -> None:
        canvas.fill("#0b0d22b0")
        canvas.screen.text("Paused", (640, 430), 72, "white", bold=True)
        sound = "sound on" if self.game.muted else "sound off"
        hints = (("M", sound), ("F11", "full screen"), ("F1", "inspect the physics"))
        draw_hints(canvas.screen, hints, 240)

    def draw_result(self, canvas: pb.Canvas) -> None:
        screen, tally = canvas.screen, self.tally
        screen.fill((11, 13, 34, round(190 * min(self.game.world.time - tally.ended, 1))))
        screen.text(tally.verdict, (640, 570 if tally.score else 400), 72, "white", bold=True)
        if tally.score:
            praise = "A new high score:" if tally.score == self.scores[0][0] else "You scored"
            screen.text(f"{praise} {tally.score:,}", (640, 494), 30, GOLD)
            self.draw_scores(screen, pb.Vec(640, 410), [tally.score, tally.stage])

    def draw_scores(self, screen: pb.Canvas, top: pb.Vec, own: Sequence[int] = ()) -> None:
        height = 30 * len(self.scores)
        screen.rect(top - pb.Vec(0, height / 2), (280, height + 56), "#14163ab0", corner=16)
        screen.text("HIGH SCORES", top, 15, PALE, bold=True)
        for place, (score, stage) in enumerate(self.scores, 1):
            color, y = GOLD if [score, stage] == own else "white", top.y - 30 * place
            screen.text(f"{self.stage_word} {stage}", (top.x - 116, y), 19, color, anchor="left")
            screen.text(f"{score:,}", (top.x + 116, y), 20, color, anchor="right", bold=True)
