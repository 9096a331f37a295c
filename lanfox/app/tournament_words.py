"""A tournament in words, for every face."""

from collections.abc import Collection, Sequence

from lanfox import cells
from lanfox.app.words import address_news
from lanfox.durations import duration
from lanfox.games import GAMES
from lanfox.text import counted, few, listed
from lanfox.tournament.consensus.record import VerifiedRecord
from lanfox.tournament.events import EntrantInfo, Timing
from lanfox.tournament.scoring.results import (
    Entrant,
    Pairing,
    RoundLine,
    StandingRow,
    TieBreak,
    TournamentPlan,
    is_duel,
    style_of,
)
from lanfox.tournament.scoring.standings import standings

INVITATION = (
    "Play all evening, and be seated for each round automatically. Every laptop works out the pairings and "
    "the standings for itself, so nobody has to trust the organiser."
)
LEGEND = (
    "In the standings: W won, L lost, T lost on time, B bye, O walkover, F forfeit, N no-show, "
    "X withdrew before the game, - absent."
)
FORMATS = {
    "swiss": "winners meet winners, and nobody is out",
    "round-robin": "everyone plays everyone",
    "knockout": "lose once and you are out",
    "league": "everyone plays every round",
}
ROUNDS = "how many rounds (usually 3 in a league, and in Swiss enough for one winner)"
TABLE_SIZE = "the most players at one table of a league"
TIMES = {
    "clock": "seconds that each player has for a match, in a game for two",
    "reconnect": "seconds that a silent laptop has to come back",
    "no_show": "seconds that an entrant has to sit down for a round",
    "pause": "seconds to look at the standings before each round",
}
HEADINGS = {
    "opponents' scores": "Opp",
    "head to head": "H2H",
    "point difference": "Diff",
    "steps left": "Steps",
}


def ordinal(number: int) -> str:
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def on_clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, -int(-seconds // 1)), 60))


def describe_plan(plan: TournamentPlan) -> str:
    parts = [plan.format.replace("-", " ").capitalize(), counted(plan.rounds, "round") if plan.rounds else ""]
    if plan.format == "league":
        parts.append(f"{'teams' if style_of(plan.game) == 'team' else 'tables'} of up to {plan.table_size}")
    return ", ".join(filter(None, parts))


def describe_terms(plan: TournamentPlan, timing: Timing) -> list[str]:
    clock = f" Each player has {duration(timing.clock)} for a match." * is_duel(plan.game)
    return [
        f"{describe_plan(plan)}: {FORMATS[plan.format]}.",
        GAMES[plan.game].tournament.scoring + clock,
        f"A silent laptop has {duration(timing.reconnect)} to come back. Whoever hasn't sat down after "
        f"{duration(timing.no_show)} loses that round, "
        f"and is dropped after {counted(plan.no_shows, 'no-show')}.",
    ]


def address_marks(entries: Sequence[EntrantInfo]) -> dict[Entrant, Entrant]:
    return {entry.name: entry.same_address_as for entry in entries if entry.same_address_as}


def everyone(entries: Sequence[EntrantInfo]) -> list[str]:
    names = f"{counted(len(entries), 'entrant')}: {listed(entry.name for entry in entries)}."
    return [names, *address_news(address_marks(entries))]


def describe_line(line: RoundLine, plan: TournamentPlan) -> str:
    if not is_duel(plan.game) or not line.table:
        where = f" at table {line.table}" if line.table else ""
        return f"{line.fate}{where}" + (f", with {few(line.others)}" if line.others else "")
    verbs = {"won": "beat", "lost": "lost to", "forfeit": "forfeited to", "no-show": "didn't show up for"}
    verbs |= {"out of time": "lost on time to", "withdrew": "withdrew before playing"}
    return f"{verbs.get(line.fate, 'playing')} {line.others[0]}"


def working(tie_break: TieBreak, sources: bool = True) -> str:
    """Such as "Point difference 4 = 6 (Ben) - 2 (Cy)"."""
    text = f"{tie_break.name.capitalize()} {tie_break.value}"
    for index, (source, value) in enumerate(tie_break.working):
        text += f" {'-' if value < 0 else '+'} {abs(value)}" if index else f" = {value}"
        text += f" ({source})" * sources
    return text


def describe_standing(row: StandingRow, plan: TournamentPlan) -> list[str]:
    status = "" if row.status == "in" else f" ({row.status})"
    lines = [
        f"{row.name}{status} is {ordinal(row.rank)}, with {counted(row.score, 'point')}.",
        *(f"Round {number}: {describe_line(line, plan)}" for number, line in enumerate(row.rounds, 1)),
    ]
    for tie_break in row.tie_breaks:
        lines.append(f"{tie_break.name.capitalize()}: {tie_break.value}")
        lines += [f"{value:>+6}  {source}" for source, value in tie_break.working]
    return lines


def describe_pairing(pairing: Pairing) -> list[str]:
    lines = [f"Table {number}: {listed(table)}" for number, table in enumerate(pairing.tables, 1)]
    resting = (("Bye", pairing.byes), ("Walkover", pairing.walkovers))
    return lines + [f"{kind}: {listed(names)}" for kind, names in resting if names]


def whereabouts(row: StandingRow) -> str:
    """What this entrant is doing in the present round."""
    if row.rounds and row.rounds[-1].fate == "playing":
        return f"table {row.rounds[-1].table}"
    return "" if row.status == "in" else row.status


def champions(rows: Sequence[StandingRow]) -> str:
    first = [row.name for row in rows if row.rank == 1 and row.score and row.status != "disqualified"]
    if not first:
        return "Nobody wins the tournament."
    return f"{few(first)} {'share the title' if first[1:] else 'wins the tournament'}."


def as_table(rows: Sequence[StandingRow], bots: Collection[Entrant]) -> list[str]:
    names = max(4, *(cells.width(row.name) for row in rows))
    headings = ["Score", *(HEADINGS[tie_break.name] for tie_break in rows[0].tie_breaks)]
    lines = [f"Rank  {cells.pad('Name', names)}{''.join(f'{heading:>7}' for heading in headings)}"]
    for row in rows:
        figures = "".join(f"{value:>7}" for value in (row.score, *(t.value for t in row.tie_breaks)))
        notes = ", ".join(filter(None, ["bot" * (row.name in bots), whereabouts(row)]))
        lines.append(f"{row.rank:>4}  {cells.pad(row.name, names)}{figures}  {notes}".rstrip())
    return lines


CUT_SHORT = "The record stops before the end: the tournament may have gone on without whoever kept it."


def describe_outcome(record: VerifiedRecord) -> str:
    return champions(standings(record.history)) if record.finished else CUT_SHORT


def describe_record(record: VerifiedRecord, working: bool = False) -> list[str]:
    """With `working`, each entrant's games and sums too."""
    plan, rows = record.history.plan, standings(record.history)
    lines = [
        f"{record.title}: {GAMES[plan.game].title}. {describe_plan(plan)}.",
        *as_table(rows, {entry.name for entry in record.entries if entry.auto}),
    ]
    if rows[0].tie_breaks:
        lines.append(", ".join(f"{HEADINGS[tie.name]}: {tie.name}" for tie in rows[0].tie_breaks) + ".")
    for row in rows if working else ():
        heading, *sums = describe_standing(row, plan)
        lines += ["", heading, *(f"  {line}" for line in sums)]
    return [*lines, "", describe_outcome(record)]
