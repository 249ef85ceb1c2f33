"""A roster of random characters, each with a portrait."""

import io
from random import Random

from msgspec.structs import replace
from PIL import Image

from lanik_qt.files.characters import encode
from lanik_qt.files.roster import Campaign, Roster
from lanik_qt.rules.handbook.rolling import random_character


def stock(count: int) -> None:
    campaign, rng, folder = Campaign(), Random(count), Roster().folder
    for n in range(count):
        Image.effect_noise((64, 64), 20 + n % 99).resize((256, 256)).save(
            face := io.BytesIO(), "JPEG"
        )
        him = random_character(campaign.book, campaign.armoury.gear, rng)
        him = replace(
            him, party=f"Party {n // 5}", portrait=face.getvalue(), background="So. " * 400
        )
        (folder / f"{n}.character").write_bytes(encode(him))
