"""Making units, and giving individuals their posts in an army."""

import re
from collections.abc import Collection
from statistics import fmean, mode

from msgspec.structs import replace

from lanik_qt.engine import editing
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.commands import Add, Enlist
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter
from lanik_qt.model.units import Post, Unit, files_for
from lanik_qt.rules.play import Play


def plural(name: str) -> str:
    name = re.sub(r" \d+$", "", name)[:190]
    endings = (r"(?<!hu)(?<!sha)man", "men"), (r"(?<=[lr])f", "ves"), (r"(?<=[^aeou])y", "ies")
    for one, many in (*endings, (r"(?<=[sxh])", "es")):
        if re.search(f"{one}$", name, re.IGNORECASE):
            return re.sub(f"{one}$", many, name, flags=re.IGNORECASE)
    return f"{name}s"


def unit_of(man: Fighter, men: int) -> Fighter:
    unit = Unit(men, men, files_for(men))
    return replace(man, name=plural(man.name), unit=unit, wounds=0, portrait=b"", tie=None)


def form(play: Play, surveyor: Surveyor, ids: Collection[int]) -> None:
    warfare, bodies = surveyor.ruleset.warfare, surveyor.measure(play.game).bodies
    band = [play.fighters[id] for id in ids if not bodies[id].fallen]
    if any(one.unit or one.post for one in band):
        raise BadInput("Some of them belong to an army already.")
    if len({bodies[one.id].side for one in band}) > 1:
        raise BadInput("They are not all on one side.")
    if len(men := [one for one in band if not one.tie]) < 2:
        raise BadInput("Select two or more who can fight. Characters join a unit, but make none.")
    man = replace(
        warfare.average([surveyor.ruleset.healed(one) for one in men]),
        name=mode(re.sub(r" \d+$", "", one.name) for one in men),
        at=(round(fmean(one.at[0] for one in men), 3), round(fmean(one.at[1] for one in men), 3)),
        facing=mode(one.facing for one in men),
        modifiers=tuple(m for m in men[0].modifiers if all(m in one.modifiers for one in men)),
    )
    editing.take_off(play, [one.id for one in men])
    id = play.scene.next_id
    editing.add(play, surveyor, Add((unit_of(man, len(men)),)))
    play.tell(Report("gm", f"{len(men)} form {play.fighters[id].name}", "Averaged, rounded down."))
    if heroes := tuple(one.id for one in band if one.tie):
        enlist(play, surveyor, Enlist(heroes, "champion", id))


def enlist(play: Play, surveyor: Surveyor, command: Enlist) -> None:
    """Whoever held a post that only one can hold steps down by a rank."""
    bodies, rank = surveyor.measure(play.game).bodies, command.rank
    host = play.fighters.get(command.unit or 0)
    if not play.embattled:
        raise BadInput("There is no unit on this map.")
    if not (ids := [id for id in command.ids if not play.fighters[id].unit]):
        raise BadInput("Select a single fighter first.")
    if rank and not (host or Post(rank).of_the_army):
        raise BadInput("Right-click the unit that he is to join.")
    for id in ids:
        one = play.fighters[id]
        if host and (
            not host.unit or bodies[host.id].fallen or bodies[host.id].side != bodies[id].side
        ):
            raise BadInput(f"{one.name} cannot join {host.name}.")
        if host and one.hidden and not host.concealed:
            raise BadInput(f"{one.name} is hidden, and would be seen with {host.name}.")
        if not rank:
            play.change(id, post=None)
            play.tell(Report("gm", f"{one.name} gives up his post", actor=id))
            continue
        for other in list(play.fighters.values()):
            if (held := other.post) and held.rank == rank:
                if rank == "leader" and held.unit == command.unit:
                    play.change(other.id, post=replace(held, rank="second"))
                elif rank == "commander" and bodies[other.id].side == bodies[id].side:
                    play.change(other.id, post=replace(held, rank="lieutenant"))
        level = one.post.command if one.post else surveyor.ruleset.warfare.commanding(one)
        post = (
            Post(rank, command.unit) if level is None else Post(rank, command.unit, max(0, level))
        )
        play.change(id, post=post, order=None)
        if host and host.unit and rank == "leader":
            play.change(host.id, unit=replace(host.unit, led=True))
        of = f"{'with' if post.of_the_army else 'of'} {host.name}" if host else f"of the {one.side}"
        play.tell(Report("gm", f"{one.name} is {rank} {of}", actor=id))
