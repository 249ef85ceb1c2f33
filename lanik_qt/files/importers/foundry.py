"""Foundry VTT scenes, and Dungeon Alchemist's export for Foundry."""

from pathlib import Path
from typing import TypeVar

import msgspec

from lanik_qt.files.importers.beside import attach_picture
from lanik_qt.files.importers.draft import Draft, check_count, decode
from lanik_qt.files.importers.foundry_frame import Frame, lay_out
from lanik_qt.files.importers.foundry_scene import (
    Box,
    Drawing,
    Glow,
    Level,
    Light,
    Pin,
    Placed,
    Scene,
    SceneWall,
    Texture,
)
from lanik_qt.files.importers.foundry_walls import add_walls
from lanik_qt.files.importers.map_file import MapFile
from lanik_qt.files.reading import check_walls
from lanik_qt.model import progress

P = TypeVar("P", bound=Placed)


def read(text: str, path: Path, square: float | None, picture: Path | None) -> MapFile:
    scene, draft = decode(text, Scene, "a Foundry scene"), Draft()
    check_walls(len(scene.walls or ()))
    for things in ("lights", "notes", "drawings"):
        check_count(len(getattr(scene, things) or ()), things)
    level = _level(scene, draft)
    background = level.background or scene.background or Texture()
    attach_picture(draft, path, background.src or scene.img, picture)
    if (level.textures or background).transformed:
        draft.remarks.append("The scene scales or turns its picture, and that was not done here.")
    if scene.foreground or (level.foreground and level.foreground.src):
        draft.remarks.append("The foreground picture was left out.")
    frame = lay_out(scene, square, draft)
    progress.step("Reading the walls", 0.3)
    ground = (level.elevation and level.elevation.bottom) or 0.0
    add_walls(_placed(scene.walls, SceneWall, "walls", level, draft), frame, ground, draft)
    for light in _placed(scene.lights, Light, "lights", level, draft):
        _add_light(light, frame, draft)
    for pin in _placed(scene.notes, Pin, "notes", level, draft):
        draft.add_note(frame.place(pin.x, pin.y), pin.text or "")
    for drawing in _placed(scene.drawings, Drawing, "drawings", level, draft):
        _add_label(drawing, frame, draft)
    for things in ("tokens", "tiles", "sounds", "templates", "regions"):
        draft.counts[f"{things.title()} left out"] += len(getattr(scene, things) or ())
    return draft.finish(scene.name, grid_at=frame.place(0, 0))


def _level(scene: Scene, draft: Draft) -> Level:
    """The one that the scene opens on. Before v14 there are none."""
    levels = [Level(each) if isinstance(each, str) else each for each in scene.levels or [Level()]]
    level = next((each for each in levels if each.id == scene.initial_level), levels[0])
    if len(levels) > 1:
        name = f"“{level.name[:80]}”" if level.name else "one"
        draft.remarks.append(f"Of the scene's {len(levels):,} levels, only {name} was taken.")
    return level


def _placed(
    raws: list[msgspec.Raw] | None, kind: type[P], things: str, level: Level, draft: Draft
) -> list[P]:
    decoder, found = msgspec.json.Decoder(kind, strict=False), []
    for raw in raws or ():
        try:
            thing = decoder.decode(raw)
        except msgspec.DecodeError:
            draft.counts[f"Damaged {things}, left out"] += 1
            continue
        if level.id and thing.levels and level.id not in thing.levels:
            draft.counts[f"{things.title()} on other levels, left out"] += 1
        else:
            found.append(thing)
    return found


def _add_light(light: Light, frame: Frame, draft: Draft) -> None:
    glow = light.config or Glow(light.dim, light.bright, light.tint_color, light.angle)
    radii = (glow.dim or 0, glow.bright or 0)
    if light.hidden:
        draft.counts["Hidden lights, left out"] += 1
    elif glow.negative or min(*radii, glow.luminosity or 0) < 0:
        draft.counts["Sources of darkness, left out"] += 1
    else:
        draft.counts["Beams of light that now shine all round"] += 0 < (glow.angle or 0) < 360
        colour = f"{glow.color:06x}" if isinstance(glow.color, int) else glow.color or ""
        draft.add_lamp(frame.place(light.x, light.y), max(radii) * frame.unit, colour)


def _add_label(drawing: Drawing, frame: Frame, draft: Draft) -> None:
    if not drawing.text:
        draft.counts["Drawings without text, left out"] += 1
        return
    box = drawing.shape or Box(drawing.width, drawing.height)
    centre = frame.place(drawing.x + (box.width or 0) / 2, drawing.y + (box.height or 0) / 2)
    draft.add_note(centre, drawing.text, secret=bool(drawing.hidden))
