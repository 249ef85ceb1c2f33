"""One side as it knows the fight. Whoever it cannot see is left out of all that it measures."""

import math
from functools import cached_property

from msgspec.structs import replace

from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.facts import Body
from lanik_qt.model.state import Fighter
from lanik_qt.rules.play import Play

# Each enemy is looked for by this many of the nearest.
_WATCHERS = 6
_WEIGHED = 8


class Band:
    def __init__(self, play: Play, surveyor: Surveyor, side: str) -> None:
        self.play, self.surveyor, self.side, self.house = play, surveyor, side, play.house
        survey = surveyor.measure(play.game)
        standing = survey.crowd.bodies
        self._own = [self._peering(body) for body in standing if body.side == side]
        self._unseen = {b.id for b in standing if b.side != side and not self._sees(b, survey)}
        self.look()

    def _peering(self, body: Body) -> Body:
        """One who crouches looks over his cover."""
        crouches = self.play.fighters[body.id].posture == "crouching"
        return replace(body, posture_height=body.height) if crouches else body

    def _sees(self, other: Body, survey: MapSurvey) -> bool:
        if any(survey.bodies[id].side == self.side for id in survey.contacts.get(other.id, ())):
            return True
        if self.play.fighters[other.id].lurks:
            return False
        lit = self.play.scene.light != "dark" or survey.lit(other.at)
        watchers = [body for body in self._own if lit or body.dark_sight]
        watchers.sort(key=lambda body: math.dist(body.at, other.at))
        return any(survey.sees(body, other) for body in watchers[:_WATCHERS])

    def look(self) -> None:
        """Again, after something has happened."""
        known, gone = self.play, self._unseen
        if gone:
            game = known.game
            game = replace(
                game,
                fighters={id: one for id, one in game.fighters.items() if id not in gone},
                overrides=game.overrides_without(gone),
            )
            known = self.surveyor.begin(game, known.dice, known.rulings)
        self.game = known.game
        self.survey, self.judge = self.surveyor.read(self.game)
        self.counsel, self.bodies = self.surveyor.ruleset.counsel(known), self.survey.bodies
        standing = self.survey.crowd.bodies
        self.friends = [body for body in standing if body.side == self.side]
        enemies = [b for b in standing if b.side != self.side and not b.neutral]
        self.enemies = [body for body in enemies if not body.beaten]
        self.engaged = any(body.id in self.survey.contacts for body in self.friends)
        # Comrades let one another by until the fighting starts, and in the end so does all else.
        idle = self.friends if not self.engaged else []
        if self.restless:
            idle = [body for body in standing if body not in self.enemies]
        self.giving_way = frozenset(body.id for body in idle)
        # Those who could still come at them, or shoot.
        self.loose = [body for body in self.enemies if body.id not in self.survey.contacts]

    @property
    def sees_all(self) -> bool:
        return not self._unseen

    def nearest(self, body: Body, most: int) -> list[Body]:
        """The one whom the GM has set him against comes first."""
        ordered = [b for a, b in self.game.pairings if a == body.id]
        chosen = [enemy for enemy in self.enemies if enemy.id in ordered]
        return chosen or sorted(self.enemies, key=lambda e: math.dist(e.at, body.at))[:most]

    def number(self, name: str, fighter: Fighter, berserk: float) -> float:
        """A house number of his temperament."""
        return self.house.get(f"{name}_{fighter.temperament}", berserk)

    @property
    def restless(self) -> bool:
        return restless(self.play)

    @cached_property
    def victorious(self) -> bool:
        """It has had enemies, and none is left or yet to come."""
        others = [
            b for b in self.play.measure(self.play.game).bodies.values() if b.side != self.side
        ]
        return all(b.neutral or (b.fallen and not b.awaited) for b in others) and bool(others)

    def patient(self, id: int) -> bool:
        return self.game.lull < self.number("patience", self.game.fighters[id], 0)

    @cached_property
    def volley_lead(self) -> int:
        """How many more shooters they have free than the enemy has."""
        free = (b for b in self.friends if b.id not in self.survey.contacts)
        own = sum(self.counsel.shoots(body.id) for body in free)
        return own - sum(self.counsel.has_shot(body.id) for body in self.loose)

    def may_wait(self, id: int) -> bool:
        """For an enemy who has yet to come, and who gains nothing by staying away."""
        if self.engaged or self._sniped or not self.patient(id):
            return False
        return self.volley_lead >= 0 and not all(enemy.blind for enemy in self.enemies)  # asleep

    @cached_property
    def _sniped(self) -> bool:
        """By someone whom they cannot see."""
        leads = (self.game.fighters[body.id].mind for body in self.friends)
        return any(
            mind.stung and all(math.dist(mind.stung, enemy.at) > 1 for enemy in self.enemies)
            for mind in leads
        )

    def _hopeless(self, body: Body) -> bool:
        """By how long those near him would take to put the enemy down, and the enemy them."""
        friends = sorted(self.friends, key=lambda friend: math.dist(friend.at, body.at))[:_WEIGHED]
        friends, enemies = (
            [b for b in friends if not b.beaten] or [body],
            self.nearest(body, _WEIGHED),
        )

        def time(strikers: list[Body], victims: list[Body]) -> float:
            harms = ([self.counsel.harm(s.id, victim.id) for s in strikers] for victim in victims)
            return sum(1 / sum(each) for each in harms)

        return time(friends, enemies) >= time(enemies, friends) * self.house["hopeless"]

    def beaten(self, id: int) -> bool:
        fighter = self.game.fighters[id]
        if fighter.temperament == "cautious":
            state = self.surveyor.ruleset.condition(fighter, self.house)
            if state.health <= state.full_health * self.house["nerve_cautious"]:
                return True
        losses = losses_of(self.survey, self.side)
        return losses >= self.number("losses", fighter, math.inf) and self._hopeless(
            self.bodies[id]
        )


def restless(play: Play) -> bool:
    """After so long without a wound, no one keeps to a line, a bow or a perch."""
    return play.scene.lull >= play.house["restless"]


def losses_of(survey: MapSurvey, side: str) -> float:
    lost = [
        (body.fallen and not body.awaited) or body.beaten
        for body in survey.bodies.values()
        if body.side == side and not (body.aloof and body.beaten)
    ]
    return sum(lost) / max(1, len(lost))
