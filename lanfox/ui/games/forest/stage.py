"""The Fox in the Forest on the stage: the trick and the decree, between the two players' counts."""

from functools import partial

from lanfox import cells
from lanfox.app.table_state import TableState
from lanfox.events import Event, Seat, Started
from lanfox.games.forest import events
from lanfox.games.forest.cards import POWERS, PlayingCard, Suit
from lanfox.games.forest.rules import TRICKS, Round, rung
from lanfox.games.forest.view import SeatView
from lanfox.text import counted
from lanfox.ui.games.forest import art, ladder, panels, words
from lanfox.ui.games.forest.trick import EMPTY_PLACE, Trick
from lanfox.ui.kit import font, large, theme
from lanfox.ui.kit.canvas import DOUBLE, ROUND, Canvas
from lanfox.ui.kit.scene import ORDINARY_ROWS, Scene, Slide, banner_rows, draw_banner

HOLDS = {events.CardPlayed: 0.8, events.DecreeSwapped: 2, events.TrickWon: 2.5, events.RoundScored: 6}

_PIPS = """
.......... ............ ..........
...####... ............ ..####....
..######.. .###........ .###....#.
..######.. ##.######### ###....###
..######.. ##.######### ###.....#.
.########. .###....#.## ####......
########## ........#.## .#######..
....##.... ............ ..#####...
"""
_PIP_OF = dict(zip(Suit, font.cut(_PIPS), strict=True))
_PIP_ROWS = 4
_NOTES_WIDTH = large.width("Victorious")


class ForestScene(Scene):
    def __init__(self, started: Started, state: TableState) -> None:
        super().__init__(started, state)
        self._view = SeatView(None)
        self._trick = Trick(self._view, started.seats)
        self._rounds: list[events.RoundScored] = []
        self._ended: events.MatchEnded | None = None

    def see(self, event: Event) -> float:
        self._view.see(event)
        self._trick.see(event)
        if isinstance(event, events.RoundScored):
            self._rounds.append(event)
        elif isinstance(event, events.MatchEnded):
            self._ended = event
        return HOLDS.get(type(event), 0)

    @property
    def _scored(self) -> events.RoundScored | None:
        began = self._view.began
        return next((scored for scored in self._rounds if began and scored.round == began.round), None)

    def _headline(self) -> tuple[str, str]:
        began, round, trick = self._view.began, self._view.round, self._trick
        if ended := self._ended:
            return f"{ended.winner} wins!" if ended.winner else "Both resign", words.each(ended.totals)
        if scored := self._scored:
            return f"Round {scored.round} is over", words.each(scored.points, "+")
        if began is None or round is None:
            return f"Round {began.round if began else 1}", "Shuffling and dealing"
        news = f"Round {began.round}, trick {trick.number} of {TRICKS}"
        if trick.winner:
            return f"{trick.winner} takes it", news
        if not round.trick:
            return f"{round.leader} leads", news
        return f"{round.follower} follows" if len(round.trick) == 1 else "Who takes it?", news

    def draw(self, canvas: Canvas, story_rows: int) -> Canvas:
        story_rows = ORDINARY_ROWS  # the story changes seldom here, so large type goes to the trick
        banner = canvas.part(0, 0, height=banner_rows(canvas))
        draw_banner(banner, *self._headline(), self.state)
        table = canvas.part(0, banner.height, height=canvas.height - banner.height - story_rows)
        unit = max(1, min(table.width // 80, (table.height - 5) // 9))
        width, height = art.LARGE_WIDTH * unit, 2 + 9 * unit
        table = table.middle(table.width, min(table.height, height + 5 * unit))
        middle = table.middle(3 * (width + unit), table.height)
        side = middle.left - table.left
        for seat, x in zip(self.started.seats, (0, side + middle.width), strict=True):
            self._draw_count(table.part(x, 1, side).inset(), seat, unit)
        self._draw_cards(middle, height, unit)
        caption = table.part(0, height + 1 + unit // 2).inset()
        large.write(caption, self._trick.caption.replace("\n", " "), largest=unit // 2)
        return canvas.part(0, canvas.height - story_rows)

    def _draw_cards(self, canvas: Canvas, height: int, unit: int) -> None:
        round, (first, second), step = self._view.round, self.started.seats, canvas.width // 3
        for column, seat in enumerate((first, None, second)):
            place = canvas.part(column * step, 1, step, height).middle(step - unit, height)
            card = self._trick.cards.get(seat) if seat else round and round.decree
            won = seat is not None and seat == self._trick.winner
            if card and round:
                _draw_card(place, card, round, unit, DOUBLE if won else ROUND)
                place.centre(height - 1, " WINS " * won if seat else " DECREE ", theme.CURSOR)
            else:
                place.box(style=theme.FAINT, border=EMPTY_PLACE)

    def _draw_count(self, canvas: Canvas, seat: Seat, unit: int) -> None:
        round, line = self._view.round, large.LINE
        tricks, treasures = (round.tricks[seat], round.treasures[seat]) if round else (0, 0)
        standing, total = rung(tricks), self._view.totals.get(seat, 0)
        style = ladder.STYLES.get(standing.name, theme.PLAIN)
        sign = canvas.part(0, 0, height=line * unit)
        large.write(sign, seat, largest=min(large.scale_for(sign, each) for each in self.started.seats))
        large.write(canvas.part(0, line * unit, height=line * unit + 1), str(tricks), style)
        notes, rows = (
            canvas.part(0, 2 * line * unit + 1),
            line if unit > 1 and canvas.width >= _NOTES_WIDTH else 1,
        )
        notes.centre(0, f"trick{'s' * (tricks != 1)}")
        large.write(notes.part(0, 1, height=rows), standing.name, f"{style} bold")
        notes.centre(rows + 1, f"+{counted(treasures, 'Treasure')}" * bool(treasures))
        large.write(notes.part(0, rows + 2, height=rows), f"Score {total}")

    def status(self) -> str:
        goal = f"First to {self.started.settings['points']} points."
        return f"{goal} {super().status()}"

    def epilogue(self) -> list[Slide]:
        return [Slide("The match", partial(self._draw_sheet, self._ended))] if self._ended else []

    def _draw_sheet(self, ended: events.MatchEnded, canvas: Canvas) -> None:
        draw_banner(canvas.part(0, 0, height=banner_rows(canvas)), *self._headline())
        canvas = canvas.part(0, banner_rows(canvas))
        sheet = canvas.middle(80, min(canvas.height, len(self._rounds) + 9))
        panels.draw_score_sheet(sheet, self._rounds, ended, self.started.seats)


def _draw_card(place: Canvas, card: PlayingCard, round: Round, unit: int, border: str) -> None:
    colour, power = art.LIVERIES[card.suit].colour, POWERS.get(card.rank)
    face = place.box(style=colour, border=border)
    large.write(face.part(0, 0, height=large.LINE * unit), str(card.rank), colour)
    face.right(0, f"{art.TRUMP} " * (card.suit == round.decree.suit), theme.STRONG)
    pip = face.part(0, large.LINE * unit, height=_PIP_ROWS * unit)
    if face.sheet.ascii_only and unit % 2:
        pip.middle(12, 3).art(0, 0, art.LIVERIES[card.suit].picture, colour)
    else:
        large.draw_dots(pip, _PIP_OF[card.suit], unit, colour)
    names = face.part(0, (large.LINE + _PIP_ROWS) * unit)
    large.write(names.part(0, 0, height=names.height - 1), card.suit.title(), f"{colour} bold")
    names.centre(names.height - 1, cells.fit(power.name if power else "", names.width), theme.STRONG)
