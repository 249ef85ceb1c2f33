"""Large battles, behind their protocol."""

from collections.abc import Sequence

from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import Path
from lanik_qt.model.state import Game, House
from lanik_qt.rules.lanik.war import looks, marshal, muster, orders, starving, turn
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.judge import WarJudge, manner, order_in_words, order_way
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Judge, Manner


class LanikWarfare:
    average = staticmethod(muster.average)
    commanding = staticmethod(muster.commanding)
    one_of = staticmethod(looks.one_of)
    space = staticmethod(looks.space)
    marshal = staticmethod(marshal.marshal)
    resolve_turn = staticmethod(turn.resolve_turn)
    send = staticmethod(orders.send)
    attack = staticmethod(orders.attack)
    batter = staticmethod(orders.batter)
    perform = staticmethod(orders.perform)
    wheel = staticmethod(orders.wheel)
    attempt = staticmethod(starving.attempt)
    footholds = staticmethod(muster.footholds)
    rejoin = staticmethod(muster.rejoin)
    embodied = staticmethod(looks.embodied)
    condition = staticmethod(looks.condition)

    def judge(self, game: Game, survey: Survey, house: House) -> Judge:
        return WarJudge(War(game, survey, house))

    def plans(self, play: Play) -> Sequence[tuple[int, str, Path, Manner]]:
        war = Fray(play)
        free = (id for id in war.blocks if not (war.fighters[id].routed or war.pinning(id)))
        return [
            (id, order_in_words(war, id, order), order_way(war, id, order), manner(war, id, order))
            for id in free
            if war.fighters[id].automatic and (order := war.order(id)) != HOLD
        ]

    def regroup(self, play: Play) -> None:
        turn.bring_the_heroes(Fray(play))
