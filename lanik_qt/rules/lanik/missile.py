"""A shot: range, wind, cover, shields and groups."""

from functools import cached_property
from itertools import islice

from lanik_qt.model.facts import Group
from lanik_qt.model.plane import SLACK, metres
from lanik_qt.model.reports import Part, Score, score
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.hand import at_his_back
from lanik_qt.rules.lanik.scores import FROM_BEHIND, Blow, DamageKind, Scorer, never, unsuitable
from lanik_qt.rules.lanik.sheet import LanikSheet, segments_to_load

# A shooter tries this many of the nearest unengaged enemies before he gives up.
_CANDIDATES = 12


def longest_shot(sheet: LanikSheet) -> float:
    return sheet.weapon.range * (sheet.strength / 12 if sheet.weapon.thrown else 1)


class Shot:
    def __init__(self, battle: Battle, actor: int, target: int, action: str = "shoot") -> None:
        self.battle, self.actor, self.target, self.action = battle, actor, target, action
        self.cover = battle.survey.cover(actor, target, risen=action == "rise")
        self.solid = battle.ruled(actor, target, "solid_cover", self.cover.solid)
        self.soft = min(battle.ruled(actor, target, "soft_cover", self.cover.soft), 1 - self.solid)
        self.distance = battle.ruled(
            actor, target, "distance", battle.survey.distance(actor, target)
        )
        self.longest = longest_shot(battle.sheet(actor))
        measured = tables.range_band(self.distance, self.longest) if self.longest else None
        self.band: str | None = battle.ruled(actor, target, "range_band", measured)

    @property
    def hidden(self) -> bool:
        return self.solid >= 1 - 1e-6

    @cached_property
    def group(self) -> Group:
        return self.battle.survey.group(self.actor, self.target)

    @property
    def density(self) -> str:
        battle, members = self.battle, self.group.members
        formed = sum(id in battle.line_of for id in members)
        if len(members) == 1:
            measured = "sparse"
        elif self.target in battle.line_of or 2 * formed > len(members):
            measured = "close"
        elif any(id in battle.contacts for id in members):
            measured = "open"
        else:
            spacing = self.group.spacing - SLACK / battle.bodies[self.target].width
            measured = "open" if spacing <= battle.house["open_spacing"] else "sparse"
        return battle.ruled(self.actor, self.target, "density", measured)

    @property
    def stray_margin(self) -> int:
        """A miss by up to this much hits someone else in the group."""
        size = len(self.group.members)
        return max(int(self.battle.house["least_stray"]), size // 12) if size > 1 else 0

    @property
    def friends(self) -> int:
        side = self.battle.bodies[self.actor].side
        return sum(self.battle.bodies[id].side == side for id in self.group.members)

    def blow(self, kind: DamageKind = "wound") -> Blow:
        battle, actor, target = self.battle, self.actor, self.target
        shooter, victim = Scorer(battle, actor, "missile"), Scorer(battle, target, "missile")
        penalty = tables.RANGE_BANDS[self.band or "extreme"]
        at_range = f"{self.band or 'extreme'} range"
        behind, light = at_his_back(battle, actor, target), battle.game.light
        attack = score(
            "attack",
            shooter.skill(),
            shooter.gear("combat_factor"),
            Part(at_range, penalty, "book"),
            Part(f"wind force {battle.game.wind}", tables.wind_modifier(battle.game.wind), "book"),
            shooter.wounds,
            Part(light, tables.DARKNESS[light][1], "book"),
            shooter.height(target),
            FROM_BEHIND if behind else None,
            *self._group_bonus(),
            shooter.gm_modifier(actor, target, "attack_modifier"),
        )
        return Blow(
            actor,
            target,
            "missile",
            never(battle, actor, target) or self._hindrance() or unsuitable(shooter, victim, kind),
            {
                "distance": self.distance,
                "from_behind": behind,
                "range_band": self.band,
                "solid_cover": self.solid,
                "soft_cover": self.soft,
            },
            attack,
            self._defense(victim),
            shooter.damage_attack(kind, Part(at_range, penalty // 2, "derived")),
            victim.damage_defense(kind),
        )

    def _group_bonus(self) -> tuple[Part, ...]:
        if self.action != "group":
            return ()
        size = len(self.group.members)
        return (
            Part(f"group of {size}", tables.group_size_bonus(size), "book"),
            Part(f"{self.density} formation", tables.DENSITY[self.density], "book"),
        )

    def _defense(self, victim: Scorer) -> Score:
        shares = {"solid": self.solid, "soft": self.soft}
        words = " + ".join(f"{share:.0%} {kind}" for kind, share in shares.items() if share)
        return score(
            "defense",
            Part(f"cover, {words}", tables.rounded_down(16 * self.solid + 8 * self.soft), "book"),
            self._posture(victim),
            Part("in hand combat", 2, "book") if self.target in self.battle.contacts else None,
            victim.gm_modifier(self.actor, self.target, "defense_modifier"),
        )

    def _posture(self, victim: Scorer) -> Part:
        battle, posture = self.battle, victim.fighter.posture
        shield = victim.sheet.shield.bonus if battle.in_front(self.target, self.actor) else 0
        if posture == "lying":
            above = victim.fighter.elevation - battle.fighters[self.actor].elevation
            if above > SLACK:
                return Part("lying higher up", 5, "book")
            return Part("lying", int(battle.house["lying_cover"]), "house")
        # The multiples are the book's, but a shield's own bonus is ours.
        if posture == "crouching" and shield:
            return Part("crouching behind shield", 5 * shield, "house")
        if posture == "crouching":
            return Part("crouching", 2, "book")
        return Part(f"{victim.sheet.shield.name} × 3", 3 * shield, "house")

    def _hindrance(self) -> str | None:
        battle, fighter = self.battle, self.battle.fighters[self.actor]
        if reason := cannot_shoot(battle, self.actor):
            return reason
        if self.action == "rise" and fighter.posture != "crouching":
            return f"{fighter.name} is not crouching."
        if self.band is None:
            return f"Out of range: {metres(self.distance)}, and it carries {metres(self.longest)}."
        if self.hidden:
            return f"{battle.name(self.target)} is wholly behind solid cover."
        if self.action == "group" and len(self.group.members) < 2:
            return f"{battle.name(self.target)} stands alone."
        return None


def cannot_shoot(battle: Battle, actor: int) -> str | None:
    fighter = battle.fighters[actor]
    if not battle.sheet(actor).shoots:
        return f"{fighter.name} has no missile weapon."
    if actor in battle.contacts:
        return f"{fighter.name} is engaged, and must use a hand weapon."
    if fighter.posture == "lying":
        return f"{fighter.name} cannot shoot while lying."
    if battle.game.wind >= tables.IMPOSSIBLE_WIND:
        return f"Shooting is impossible at wind force {battle.game.wind}."
    if wait := segments_to_load(fighter):
        return f"{fighter.name} is loading, and can shoot in segment {battle.game.segment + wait}."
    return None


def on_the_move(battle: Battle, actor: int) -> bool:
    """A segment spent on more than a step is spent neither loading nor shooting."""
    return battle.standing(actor).moved > battle.bodies[actor].height + SLACK


def shot_out_of_turn(battle: Battle, actor: int) -> str | None:
    standing, name = battle.standing(actor), battle.name(actor)
    if standing.acted:
        return f"{name} has already acted in this segment."
    if standing.staggered:
        return f"{name} was hurt, which delays his shot by a segment."
    if on_the_move(battle, actor):
        return f"{name} has spent this segment moving."
    return None


def planned_shot(battle: Battle, actor: int) -> Shot | None:
    """What he does unless told otherwise: he keeps his target, or takes the nearest.

    Left to himself he neither gives away a hiding place nor shoots where a friend stands.
    """
    fighter = battle.fighters[actor]
    if (
        battle.bodies[actor].fallen
        or cannot_shoot(battle, actor)
        or shot_out_of_turn(battle, actor)
    ):
        return None
    ordered = [b for a, b in battle.game.pairings if a == actor]
    if fighter.hidden and not ordered:
        return None
    enemies, aim = battle.survey.enemies(actor), battle.standing(actor).aim
    free = (id for id in enemies if id not in battle.contacts and not battle.fighters[id].hidden)
    nearest = list(islice(free, _CANDIDATES))
    if aim is not None and (aim in nearest or aim in free):
        nearest.insert(0, aim)
    for target in [*(id for id in ordered if id in enemies), *nearest]:
        if not battle.survey.in_view(actor, target):
            continue
        shot = Shot(battle, actor, target)
        if shot.hidden and fighter.posture == "crouching":
            shot = Shot(battle, actor, target, "rise")
        if shot.band and not shot.hidden and (target in ordered or not shot.friends):
            return shot
        if not shot.band and target not in (*ordered, aim):
            break  # the rest are farther still
    return None
