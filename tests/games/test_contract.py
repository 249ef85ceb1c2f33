"""What must hold in every game."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace

from arena import SPACE, encounters
from lanik_qt.cli import main
from lanik_qt.engine.duel import Duel
from lanik_qt.engine.editing import editable, value_of
from lanik_qt.engine.history import History
from lanik_qt.engine.runs import handed_over, play_out, recorded
from lanik_qt.engine.session import Session, best_attack, standing_sides
from lanik_qt.engine.wishes import Strike
from lanik_qt.files import codec
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.opening import blank_game, open_file, same_map
from lanik_qt.files.spreadsheet import export_rows, import_rows
from lanik_qt.model import commands as c
from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.state import Modifier, Override
from lanik_qt.rules.dice import RollNeeded, SeededDice
from lanik_qt.rules.registry import GAMES, ruleset_named
from seats import Hosted

# Two from its catalogue who can hurt one another.
PAIRS = {
    "lanik": ("Swordsman", "Spearman"),
    "talislanta": ("Kang warrior", "Mercenary"),
    "lords-of-creation": ("Knight", "Halberdier"),
    "lorica": ("Onager", "Loanza"),
    "lorica-sketch": ("Mard", "STADES"),
    "andras": ("Ogre", "Duellist"),
}


@pytest.fixture(params=GAMES)
def game(request, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 5)
    return request.param


@pytest.fixture
def pair(game):
    """A hero and an enemy side by side, in a game that the hero’s attack is due in."""
    session = Session(blank_game(game).history)
    known = {one.name: one for one in Armoury(session.ruleset).creatures()}
    square = session.game.board.square
    for name, side, x in zip(PAIRS[game], ("heroes", "foes"), (5, 6), strict=True):
        session.submit(c.Add((replace(known[name], side=side, at=(x * square, 5 * square)),)))
    return session


def attack_of(session):
    return replace(best_attack(session.judge, 1, 2).attack, forced=True)


def test_it_has_two_encounters_and_a_rules_page(game):
    page = (
        RESOURCES.parent / "docs" / f"{game.removesuffix('-sketch').replace('lanik', 'rules')}.md"
    )
    assert (len(encounters(game)) >= 2, page.exists()) == (True, True)


def test_every_row_of_its_catalogues_can_be_played_edited_and_exported(game, tmp_path):
    armoury = Armoury(ruleset := ruleset_named(game))
    house = {name: number.value for name, number in ruleset.house.items()}
    for one in armoury.creatures():
        condition = ruleset.condition(one, house)
        assert (RESOURCES / "icons" / f"emblem-{condition.emblem}.svg").exists()
        assert condition.health == condition.full_health
        assert all(
            field.catalogue or not field.choices or value_of(one, field.key) in field.choices
            for field in editable(ruleset)
        )
    for name in (*ruleset.gear, "creatures"):
        export_rows(armoury, name, tmp_path / "rows.csv")
        import_rows(armoury, name, tmp_path / "rows.csv")
        assert not any(armoury.is_own(name, row) for row in armoury.rows(name))


def test_the_card_foretells_what_the_dice_do(pair):
    found, attack, runs = best_attack(pair.judge, 1, 2), attack_of(pair), 3000
    dealt = Counter()
    for seed in range(runs):
        play = pair.surveyor.begin(pair.game, SeededDice(replace(pair.game, seed=seed), {}), {})
        pair.ruleset.attack(play, attack)
        dealt[sum(r.damage for r in play.reports if (r.actor, r.target) == (1, 2))] += 1
    # A volley stops at a wreck, so they are compared up to what he can take.
    most = pair.condition(pair.game.fighters[2]).health
    for limit in (0, *(most * n // 8 for n in range(1, 8))):
        seen = sum(count for damage, count in dealt.items() if damage <= limit) / runs
        foretold = sum(chance for damage, chance in found.damage.items() if damage <= limit)
        assert seen == pytest.approx(foretold, abs=0.03)
    assert (sum(found.damage.values()), dealt[0] < runs) == (pytest.approx(1), True)


def test_a_named_modifier_and_an_override_are_itemised(pair):
    before = best_attack(pair.judge, 1, 2)
    pair.submit(c.Modify((1,), Modifier("Blessing", attack=1, damage_attack=3)))
    pair.submit(c.Overrule(Override(1, 2, "defense_modifier", -1)))
    after = best_attack(pair.judge, 1, 2)
    gains = [after.scores[key].total - score.total for key, score in before.scores.items()]
    assert (list(after.scores), gains) == (
        ["attack", "defense", "damage_attack", "damage_defense"],
        [1, -1, 3, 0],
    )
    assert after.needed - before.needed == (-2 if after.upward else 2)


def test_real_dice_are_asked_for_and_a_ruling_replaces_the_act(pair):
    with pytest.raises(RollNeeded):
        pair.submit(attack_of(pair), ask=True)
    pair.submit(
        c.Edit((2,), "sheet.defends", "passively")
        if pair.game.ruleset == "talislanta"
        else c.Turn({1: 5})
    )
    pair.submit(attack_of(pair))
    first = next(report for report in pair.history.last.reports if report.attack)
    wounds = pair.game.fighters[first.target].wounds - first.damage
    pair.submit(c.Revise(first.strike, 2))
    assert pair.game.fighters[first.target].wounds == wounds + 2


def test_what_the_turn_order_says_is_what_space_does(game):
    for path in encounters(game)[:2]:
        session = Session(open_file(path).history)
        for _ in range(3):
            due = [intent for intent in session.judge.agenda() if intent.action]
            session.submit(SPACE)
            acted = {id for r in session.history.last.reports for id in (r.actor, r.target)}
            fallen = {id for id, body in session.survey.bodies.items() if body.fallen}
            assert {intent.actor for intent in due if intent.target not in fallen} <= acted


def test_the_app_finishes_a_fight_and_a_run_can_be_watched(game):
    session = Session(open_file(encounters(game)[1]).history)
    start = handed_over(session.game, session.surveyor)
    runs = [play_out(start, session.surveyor, 1, number) for number in range(4)]
    assert all(run.winner for run in runs)
    watched = Session(recorded(start, 1, runs[0], {}))
    assert (standing_sides(watched.survey), watched.game.segment) == (
        {runs[0].winner},
        1 + runs[0].segments,
    )


def test_a_duel_has_a_winner(pair):
    duel = Duel(pair.game, pair.surveyor, 1, 2)
    assert all(len(duel.run(number).standing) < 2 for number in range(5))


def test_an_enemys_looks_do_not_depend_on_his_numbers(pair):
    def looks():
        return codec.encode(pair.ruleset.outward(pair.game.fighters[2], pair.survey.terrain.house))

    before = looks()
    for field in pair.ruleset.fields:
        own = field.kind == "whole" and field.section not in ("Condition", "Other damage")
        if own and "mount" not in field.key:
            pair.submit(c.Edit((2,), field.key, min(5, int(field.high))))
    assert looks() == before


def test_a_player_declares_over_the_network_and_hears_the_result(pair):
    table = Hosted(pair)
    try:
        ann = table.seat("Ann", pair.game.fighters[1].name)
        assert table.ask(ann, Strike(1, 2, attack_of(pair).action)) == ""
        for _ in range(6):
            table.act(SPACE)
        assert any(line.report.actor == 1 and line.report.roll for line in ann.told.lines)
        assert ann.game.fighters[1].sheet == pair.game.fighters[1].sheet
    finally:
        table.close()


def test_explain_adds_up_and_speaks_its_own_unit(game, capsys):
    path = encounters(game)[0]
    session = Session(open_file(path).history)
    names = [session.game.fighters[id].name for id in (1, session.survey.enemies(1)[0])]
    assert main(["explain", str(path), *names, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["attack"]["total"] == sum(part["value"] for part in found["attack"]["parts"])
    main(["explain", str(path), *names])
    (line,) = (n for n in capsys.readouterr().out.splitlines() if n.startswith("Distance"))
    unit = {"lanik": "m", "lorica": "hexes", "lorica-sketch": "hexes"}.get(game, "ft")
    assert line.split()[-1] == unit


def test_any_map_can_be_played_under_it(game):
    crypt = open_file(encounters("lanik")[1]).history
    new = same_map(crypt, game).history.game
    squares = [board.size[0] / board.square for board in (crypt.game.board, new.board)]
    assert (new.ruleset, new.fighters, len(new.board.walls)) == (
        game,
        {},
        len(crypt.game.board.walls),
    )
    assert squares[0] == pytest.approx(squares[1], abs=1e-3)
    assert Session(History(new)).judge.agenda() == []


@pytest.mark.parametrize("command", [attack_of, lambda _: SPACE])
def test_a_ruling_asks_for_no_die_that_the_app_has_rolled(pair, command):
    for _ in range(20):
        pair.submit(command(pair))
        reports = pair.history.last.reports
        if hits := [report for report in reports if report.attack and report.damage]:
            break
    assert pair.submit(c.Revise(hits[0].strike, hits[0].damage), ask=True)
    again = pair.history.last.reports
    assert [r.damage for r in again if r.attack] == [r.damage for r in reports if r.attack]
