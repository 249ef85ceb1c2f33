import base64
import io
import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from lanik_qt.files.characters import encode, read_character, read_kept, write_character
from lanik_qt.files.export import export_scenario
from lanik_qt.files.opening import open_file
from lanik_qt.files.pictures import read_portrait
from lanik_qt.files.roster import Campaign, Roster
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.rules.handbook.rolling import random_character
from people import champion, handbook, person

HERE = Path(__file__).parent


@pytest.fixture
def path(tmp_path):
    write_character(champion(), tmp_path / "s.character")
    return tmp_path / "s.character"


def test_a_character_of_format_1_opens_whole():
    him = read_kept(HERE / "format_1.character")
    assert (him.name, him.method, him.rolled.charisma, him.youth.strength) == (
        "Sorgan",
        "adjustable",
        12,
        1,
    )
    assert (him.study("duel").youth, him.study("riding").training, him.pools[0].points) == (
        56,
        6.5,
        3,
    )
    assert (him.kit.weapon.wound, him.pack[0].quality, him.standings[0].inner) == (5, "good", 2)
    assert (him.harm.ills.thirst, him.harm.ills.disease.damage, him.harm.days) == (3, 10, 1.25)
    assert (him.background, him.portrait[:2], him.accepted) == (
        "Born on the steppe.",
        b"\xff\xd8",
        ("a fault",),
    )
    assert read_character(HERE / "format_1.character").accepted == ()


def test_a_character_of_format_2_opens_whole():
    earlier = replace(read_kept(HERE / "format_1.character"), portrait=b"")
    assert read_kept(HERE / "format_2.character") == replace(earlier, returned=(12, 345))
    assert read_character(HERE / "format_2.character").returned is None


def test_a_game_of_format_4_opens_whole():
    """Sorgan catches the flu, goes dry for 30 hours, listens, throws a rock and sneaks."""
    game = open_file(HERE / "format_4.lanik").history.game
    him = game.fighters[2]
    assert (him.tie.character, him.portrait[:2], him.unnoticed) == ("Sorgan", b"\xff\xd8", True)
    assert (him.sheet.ills.thirst, dict(him.status.clocks.others)["disease"]) == (3, 18_000)
    assert (dict(him.sheet.knacks)["perception"], game.dropped[0].item.improvised) == (10, True)
    assert (him.tie.arms, him.tie.harm) == (7, 8)


def test_an_exported_scenario_keeps_his_numbers_and_his_portrait(tmp_path):
    history = open_file(HERE / "format_4.lanik").history
    export_scenario(history, tmp_path / "x.toml")
    him = open_file(tmp_path / "x.toml").history.game.fighters[2]
    assert him.sheet == history.game.fighters[2].sheet
    assert Image.open(io.BytesIO(him.portrait)).getpixel((9, 9)) == pytest.approx(
        (192, 48, 32), abs=6
    )


def test_random_characters_come_back_from_their_files(path):
    rng, campaign = Random(2), Campaign()
    for _ in range(30):
        write_character(him := random_character(campaign.book, campaign.armoury.gear, rng), path)
        assert read_character(path) == him


def test_a_file_as_notepad_saves_it_and_a_player_types_it(path):
    typed = path.read_text().replace('"strength"', '"Strength"').replace('"armor"', '"Armour"')
    typed = typed.replace('"duel"', '"Duel"')
    path.write_bytes(typed.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_character(path, handbook().skills) == champion()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"lanik_character": 2', '"lanik_character": 3', "newer version"),
        ('"lanik_character"', '"other"', "not a character"),
        (
            '"strength": 15',
            '"strength": 99',
            "“strength” of “abilities” of the character must be from 1 to 20",
        ),
        ('"strength": 15', '"strenght": 15', "did you mean “strength”"),
        ('"strength": 15,', "", "has no “strength”"),
        ('"name": "Sorgan"', '"name": ', "damaged.*line 3"),
        ('"id"', '"portrait": "!", "id"', "“portrait” of the character is damaged"),
        ('"id"', '"portrait": "AAAA", "id"', "picture is damaged"),
        pytest.param('"id"', f'"x": {"[" * 100_000}', "nested too deeply", id="nested"),
        pytest.param('"id"', f'"x": "{"a" * 6_000_000}", "id"', "limit of 5 MB", id="huge"),
    ],
)
def test_a_damaged_file_says_what_is_wrong(path, old, new, message):
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(BadInput, match=rf"s\.character: .*{message}"):
        read_character(path)


def test_a_huge_portrait_in_a_file_is_refused(path):
    Image.new("1", (5000, 5000)).save(out := io.BytesIO(), "PNG")
    table = json.loads(path.read_text()) | {"portrait": base64.b64encode(out.getvalue()).decode()}
    path.write_text(json.dumps(table))
    with pytest.raises(BadInput, match="1024 pixels"):
        read_character(path)


@given(
    st.randoms(use_true_random=False),
    st.sampled_from([None, -1, 0, 1e300, "", "x", [], {}, True, 19]),
)
def test_any_one_wrong_value_is_refused_or_can_be_shown(tmp_path, rng, value):
    holder = table = json.loads((HERE / "format_1.character").read_text())
    while True:
        key = rng.choice(list(holder)) if isinstance(holder, dict) else rng.randrange(len(holder))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8):
            break
        holder = holder[key]
    holder[key] = value
    (path := tmp_path / "f.character").write_text(json.dumps(table))
    try:
        profile = Profile(read_character(path), handbook())
    except BadInput as error:
        assert str(error).startswith(str(path))
    else:
        assert (
            profile.fighting["duel"][0].parts and profile.burden and profile.condition.full_health
        )


def test_a_portrait_is_cut_square_turned_upright_and_stripped(tmp_path):
    photo, exif = Image.new("RGB", (900, 600), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 450, 600))
    exif[0x0112], exif[0x010F] = 6, "a camera"
    photo.save(tmp_path / "p.jpg", exif=exif)
    cut = Image.open(io.BytesIO(read_portrait(tmp_path / "p.jpg")))
    assert (cut.size, dict(cut.getexif())) == ((256, 256), {})
    assert cut.getpixel((250, 5))[0] > 200 > cut.getpixel((5, 250))[0]


def test_the_roster_keeps_to_its_folder_and_outlives_a_damaged_file(home):
    roster, sly = Roster(), replace(person(), id="../../escape")
    for him in (champion(), sly):
        roster.put(him)
    (roster.folder / "torn.character").write_bytes(encode(sly)[:50])
    again = Roster()
    assert again.characters == {"Sorgan": champion(), "../../escape": sly}
    assert [path.parent for path in home.parent.rglob("*.character")] == [roster.folder] * 3
    assert "torn.character: it is damaged" in again.faults[0]
    again.remove("Sorgan")
    assert (roster.refresh(), list(roster.characters), roster.refresh()) == (True, [sly.id], False)
    assert read_kept(next((home / "earlier").rglob("*.character"))) == champion()


def test_the_gms_own_skill_and_rules_count():
    campaign = Campaign()
    campaign.armoury.put("skills", [{"name": "juggling", "talent": "body", "base": 4}])
    campaign.rule({"talent_points": 2})
    profile = Profile(person(talents={"body": 3}), Campaign().book)
    assert (profile.skills["juggling"].level, len(profile.faults)) == (7, 1)


def test_damaged_rules_are_never_overwritten(home):
    Campaign().rule({"fitness": 1})
    (path := home / "characters" / "campaign.toml").write_text("fitnes = 1")
    with pytest.raises(BadInput, match="did you mean “fitness”"):
        Campaign().rule({"maintenance": 1})
    assert path.read_text() == "fitnes = 1"
