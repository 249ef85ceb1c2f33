"""A shot: range, wind, cover, shields and groups."""

import math
from functools import cached_property
from itertools import islice

from lanik_qt.model.facts import Cover, Group
from lanik_qt.model.plane import SLACK, metres
from lanik_qt.model.reports import Part, Score, score
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.hand import at_his_back, victim_name
from lanik_qt.rules.lanik.health import flight
from lanik_qt.rules.lanik.kinds import natural_kind, never, unable, unsuitable
from lanik_qt.rules.lanik.loading import cannot_shoot, shot_out_of_turn
from lanik_qt.rules.lanik.scores import FROM_BEHIND, Blow, Scorer
from lanik_qt.rules.lanik.sheet import DamageKind, LanikSheet, Style

# A shooter tries this many of the nearest unengaged enemies before he gives up.
_CANDIDATES = 12


def longest_shot(sheet: LanikSheet) -> float:
    weapon = sheet.weapon
    return weapon.range * (sheet.strength / 12 if weapon.thrown or weapon.strength_bow else 1)


def out_of_range(
    sheet: LanikSheet, distance: float, longest: float, band: str | None
) -> str | None:
    if band is None:
        return f"Out of range: {metres(distance)}, and it carries {metres(longest)}."
    if distance < sheet.weapon.min_range - SLACK:
        return f"Too near: {metres(distance)}, and it takes {metres(sheet.weapon.min_range)}."
    return None


def range_damage(band: str | None) -> Part:
    band = band or "extreme"
    return Part(f"{band} range", tables.RANGE_BANDS[band] // 2, "derived")


class Shot:
    def __init__(
        self,
        battle: Battle,
        actor: int,
        target: int,
        action: str = "shoot",
        kind: DamageKind | None = None,
    ) -> None:
        self.battle, self.actor, self.target, self.action = battle, actor, target, action
        self.sheet = battle.sheet(actor)
        self.style: Style = "artillery" if self.sheet.machine else "missile"
        self.kind = kind or natural_kind(battle, actor, target, self.style)
        self.cover = battle.survey.cover(actor, target, risen=action == "rise")
        if self.sheet.weapon.lobbed:
            self.cover = Cover(0.0, 0.0, self.cover.cone, (), (), (), self.cover.aspect)
        self.solid = battle.ruled(actor, target, "solid_cover", self.cover.solid)
        self.soft = min(battle.ruled(actor, target, "soft_cover", self.cover.soft), 1 - self.solid)
        self.distance = battle.ruled(
            actor, target, "distance", battle.survey.distance(actor, target)
        )
        shooter, flyer = (flight(battle.fighters[id]) != "none" for id in (actor, target))
        self.upward = flyer and not shooter
        self.longest = longest_shot(self.sheet) * (tables.AT_FLYERS if self.upward else 1)
        band = tables.range_band(
            self.distance, self.longest, improvised=self.sheet.weapon.improvised
        )
        measured = band if self.longest else None
        self.band: str | None = battle.ruled(actor, target, "range_band", measured)

    @property
    def hidden(self) -> bool:
        return self.solid >= 1 - 1e-6

    @property
    def tells(self) -> bool:
        return not (self.hidden or out_of_range(self.sheet, self.distance, self.longest, self.band))

    def turned_on(self, battle: Battle, target: int) -> "Shot":
        """The same shot, flying at someone else or in a later position."""
        fits = not unsuitable(battle, self.actor, target, self.style, self.kind)
        kind = self.kind if fits and (target == self.target or self.kind != "assassinate") else None
        return Shot(battle, self.actor, target, self.action, kind)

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

    def on_his_side_of_the_wall(self, id: int) -> bool:
        """What he shoots out through a slit or over a rampart does not come down inside it."""
        survey, bodies = self.battle.survey, self.battle.bodies
        shooter, target, other = bodies[self.actor], bodies[self.target], bodies[id]
        return (
            survey.walled(shooter.at, target.at)
            and not survey.walled(shooter.at, other.at)
            and any(
                top > target.elevation + target.height
                for _, top in survey.hurdles(other.at, target.at)
            )
        )

    def _exposed(self, id: int) -> bool:
        battle = self.battle
        seen = battle.survey.in_view(self.actor, id) or not self.turned_on(battle, id).hidden
        return seen and not self.on_his_side_of_the_wall(id)

    @property
    def may_stray(self) -> bool:
        return any(self._exposed(id) for id in self.group.members if id != self.target)

    @property
    def endangers_a_friend(self) -> bool:
        """Or anyone else in the group who is not his enemy."""
        own, bodies = self.battle.bodies[self.actor], self.battle.bodies
        return any(self._exposed(id) for id in self.group.members if not own.opposes(bodies[id]))

    def blow(self, kind: DamageKind | None = None) -> Blow:
        battle, actor, target, kind = self.battle, self.actor, self.target, kind or self.kind
        shooter, victim = Scorer(battle, actor, "missile"), Scorer(battle, target, "missile")
        behind = at_his_back(battle, actor, target)
        aim = (FROM_BEHIND if behind else None, *self._group_bonus())
        return Blow(
            actor,
            target,
            victim_name(battle, target, kind),
            self.style,
            kind,
            True,
            never(battle, actor, target)
            or self._hindrance()
            or unsuitable(battle, actor, target, self.style, kind),
            {
                "distance": self.distance,
                "from_behind": behind,
                "range_band": self.band,
                "solid_cover": self.solid,
                "soft_cover": self.soft,
            },
            shooter.missile_attack(target, self.band or "extreme", *aim),
            self._defense(victim, kind, from_behind=behind),
            shooter.own.damage_attack(kind, range_damage(self.band)),
            victim.own.damage_defense(kind),
        )

    def _group_bonus(self) -> tuple[Part, ...]:
        if self.action != "group":
            return ()
        size = len(self.group.members)  # of whom the players may see only some
        return (
            Part(f"group of {size}", tables.group_size_bonus(size), "book", secret=True),
            Part(f"{self.density} formation", tables.DENSITY[self.density], "book", secret=True),
        )

    def _defense(self, victim: Scorer, kind: DamageKind, *, from_behind: bool) -> Score:
        shares = {"solid": self.solid, "soft": self.soft}
        words = " + ".join(f"{share:.0%} {sort}" for sort, share in shares.items() if share)
        cover = Part(
            f"cover, {words}", tables.rounded_down(16 * self.solid + 8 * self.soft), "book"
        )
        if victim.sheet.asleep:
            return score("defense", cover, victim.gm_modifier(self.actor, self.target, "defense"))
        near = self.battle.contacts.get(self.target)
        return score(
            "defense",
            cover,
            None if kind == "mount" else self._posture(victim),
            Part("in hand combat", 2, "book", all(map(self.battle.lurks, near))) if near else None,
            *victim.own.named("defense"),
            *victim.off_guard(self.actor, from_behind=from_behind),
        )

    def _posture(self, victim: Scorer) -> Part | None:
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
        return victim.own.shield_against_shots() if shield else None

    def _hindrance(self) -> str | None:
        battle, fighter = self.battle, self.battle.fighters[self.actor]
        if reason := cannot_shoot(battle, self.actor):
            return reason
        if self.action == "rise" and fighter.posture != "crouching":
            return f"{fighter.name} is not crouching."
        if reason := out_of_range(self.sheet, self.distance, self.longest, self.band):
            return reason
        if self.hidden:
            return f"{battle.name(self.target)} is wholly behind solid cover."
        if self.action == "group" and len(self.group.members) < 2:
            return f"{battle.name(self.target)} stands alone."
        return None


def left_to_himself(battle: Battle, id: int) -> bool:
    """Whether he is free to act without being told."""
    standing = battle.standing(id)
    return not (standing.holding or battle.rival(id) or unable(battle, id) or battle.serves(id))


def _fair_game(battle: Battle, id: int) -> bool:
    return id not in battle.contacts and not (battle.lurks(id) or battle.pinned(id))


def best_shot(battle: Battle, actor: int, target: int) -> Shot:
    """He rises only if he must."""
    shot = Shot(battle, actor, target)
    rises = shot.hidden and battle.fighters[actor].posture == "crouching"
    return Shot(battle, actor, target, "rise") if rises else shot


def planned_shot(battle: Battle, actor: int) -> Shot | None:
    """What he does unless told otherwise: he keeps his target, or takes the nearest.

    Left to himself he neither gives away a hiding place nor shoots by a friend, or into the dark.
    One whom the app plays shoots only where it has aimed him.
    """
    fighter, sheet = battle.fighters[actor], battle.sheet(actor)
    if not sheet.shoots or sheet.batters or not left_to_himself(battle, actor):
        return None
    if cannot_shoot(battle, actor) or shot_out_of_turn(battle, actor):
        return None
    ordered = [b for a, b in battle.game.pairings if a == actor]
    if fighter.lurks and not (ordered or fighter.automatic):
        return None
    enemies, aim = battle.survey.enemies(actor), battle.standing(actor).aim
    free = (
        id
        for id in enemies
        if _fair_game(battle, id)
        and (id == aim or not (battle.sheet(id).machine or battle.light(actor, id) == "dark"))
    )
    nearest = list(islice(free, 0 if fighter.automatic else _CANDIDATES))
    if aim is not None and (aim in nearest or aim in free):
        nearest.insert(0, aim)
    for target in [*(id for id in ordered if id in enemies), *nearest]:
        if not (sheet.weapon.lobbed or battle.survey.in_view(actor, target)):
            continue
        shot = best_shot(battle, actor, target)
        if shot.tells and (target in ordered or not shot.endangers_a_friend):
            return shot
        beyond = math.dist(fighter.at, battle.fighters[target].at) > longest_shot(sheet)
        if beyond and not shot.band and target not in (*ordered, aim):
            break  # the rest are farther still
    return None
