"""Whether large battles behave as the guide says. The tests check the same with fewer runs."""

import sys
from pathlib import Path

from lanik_qt.engine.session import Session
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from arena import area
from armies import battle, ends, twenty_a_side, unit, wins

print("Losses of 20 against 20, as units and man by man, after 2 turns and to the end")
for kinds in (
    ("Swordsman", "Swordsman"),
    ("Spearman", "Spearman"),
    ("Pikeman", "Spearman"),
    ("Halberdier", "Swordsman"),
    ("Bandit", "Orc"),
    ("Berserker", "Watchman"),
):
    for turns in (2, 40):
        units, men = twenty_a_side(*kinds, turns, 100)
        losses = "{:.1f} and {:.1f}, against {:.1f} and {:.1f}".format(*units, *men)
        print(f"  {' v '.join(kinds):24} {turns:2}  {losses}: {sum(units) / sum(men) - 1:+.0%}")

field = Session(open_file(MAPS / "21_field_battle.toml").history)
found = [one.unit for game, _ in ends(field, 100) for one in game.fighters.values() if one.unit]
share = sum(u.cut_down for u in found) / sum(u.muster - u.men for u in found)
print(f"In the field battle {share:.0%} of the losses fall in the rout")

even = battle(unit("A", 460, 300, men=400), unit("b", 500, 300, men=400))
broken = [f.unit for game, _ in ends(even, 300) for f in game.fighters.values() if f.routed]
left = sum(u.men + u.cut_down for u in broken) / sum(u.muster for u in broken)
print(f"A unit breaks with {left:.0%} of its men left")

for face, facing in (("front", 180), ("flank", 90), ("rear", 0)):
    few = unit("A", 450, 300, "Spearman", 100, files=20, automatic=True)
    chance = wins(battle(few, unit("b", 500, 300, men=300, facing=facing)), 300, played=False)
    print(f"100 spearmen beat 300 swordsmen from the {face}: {chance:.0%}")

for ground, floors in (
    ("the flat", []),
    ("a steep hill", [area(480, 0, 1000, 600, height=6, stairs=True)]),
    ("forest", [area(470, 0, 1000, 600, terrain="heavy")]),
):
    knights = unit("A", 400, 300, "Knight", 150, files=25, temperament="berserk")
    foot = unit("b", 500, 300, "Spearman", 300, temperament="cautious")
    chance = wins(battle(knights, foot, floors=floors), 300)
    print(f"150 knights beat 300 spearmen on {ground}: {chance:.0%}")
