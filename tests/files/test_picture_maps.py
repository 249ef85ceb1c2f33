import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import ExifTags, Image

from lanik_qt.files.importers import read_map
from lanik_qt.files.opening import open_file
from lanik_qt.files.pictures import decoded, open_picture
from lanik_qt.model.errors import BadInput
from lanik_qt.ui.map.pictures import decode_picture


def ground(pitch=None, corner=(0, 0), contrast=-25, thickness=1):
    """1200 × 800 pixels of blotches and noise, with lines if they have a pitch."""
    random = np.random.default_rng(1)
    blotches = Image.fromarray(random.integers(70, 190, (20, 30), np.uint8)).resize((1200, 800))
    pixels = np.asarray(blotches) + random.normal(0, 8, (800, 1200))
    if pitch:
        x, y = (
            abs((np.arange(side) + 0.5 - start + pitch / 2) % pitch - pitch / 2)
            for side, start in zip((1200, 800), corner, strict=True)
        )
        pixels += contrast * (thickness / 2 + 0.5 - np.minimum(x, y[:, None])).clip(0, 1)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).convert("RGB")


@pytest.fixture
def read(tmp_path):
    def imported(name, image, **options):
        image.save(tmp_path / name, **options)
        return read_map(tmp_path / name, 1)

    return imported


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("Inn 12x8.png", (12, 8)),
        ("Inn [24 x 16].webp", (24, 16)),
        ("inn_8X12.jpg", (12, 8)),
        ("Inn 1200x800 (6×4).jpeg", (6, 4)),
        ("Inn_50ppi.png", (24, 16)),
        ("Inn 80px.png", (15, 10)),
    ],
)
def test_a_name_gives_the_grid(read, name, size):
    found = read(name, Image.new("RGB", (1200, 800)))
    assert found.board.size == size
    assert found.notes[0].startswith("By the file's name")


@pytest.mark.parametrize("name", ["1200x800.jpg", "1200x800px.jpg", "300x200.jpg", "10x10.jpg"])
@pytest.mark.parametrize("quality", [20, 85])
def test_a_resolution_and_compression_blocks_are_no_grid(read, name, quality):
    found = read(name, ground(), quality=quality)
    assert found.board.size == (30, 20)
    assert found.notes[0].startswith("No grid was found")


@pytest.mark.parametrize(
    ("pitch", "contrast", "thickness"),
    [(70, -25, 1), (47.3, -25, 1), (32, -50, 5), (64, 25, 2), (141.7, -40, 3)],
)
def test_lines_give_the_grid_and_its_offset(read, pitch, contrast, thickness):
    found = read("map.jpg", ground(pitch, (20, 11), contrast, thickness), quality=50)
    assert found.board.size == pytest.approx((1200 / pitch, 800 / pitch), rel=0.002)
    assert found.board.grid_at == pytest.approx((20 / pitch, 11 / pitch), abs=1.5 / pitch)


def test_lines_give_the_offset_of_a_named_grid(read):
    board = read("map 70ppi.png", ground(70, (35, 14))).board
    assert board.grid_at == pytest.approx((0.5, 0.2), abs=0.02)


def test_a_turned_photograph_is_measured_and_drawn_upright(read):
    exif = Image.Exif()
    exif[0x0112] = 6
    found = read("photo 100px.jpg", Image.new("RGB", (600, 400)), exif=exif)
    assert found.board.size == (4, 6)
    drawn = decode_picture(found.pictures[found.board.picture]).at_least(1000)
    assert (drawn.width(), drawn.height()) == (400, 600)


def test_damaged_exif_is_ignored(read):
    found = read("map 6x4.png", Image.new("RGB", (600, 400)), exif=b"nonsense")
    assert found.board.size == (6, 4)


def test_a_damaged_picture_is_refused(read, tmp_path):
    read("map.png", ground())
    (tmp_path / "map.png").write_bytes((tmp_path / "map.png").read_bytes()[:5000])
    with pytest.raises(BadInput, match="damaged"):
        read_map(tmp_path / "map.png")


def test_the_grid_of_a_real_picture_is_found(real_maps, tmp_path):
    (data,) = read_map(real_maps / "blue_tower.dd2vtt").pictures.values()
    (tmp_path / "tower.png").write_bytes(data)
    board = read_map(tmp_path / "tower.png").board
    assert (board.size, board.grid_at) == ((15, 18), (0, 0))


def test_a_large_webp_is_the_same_from_another_process(monkeypatch):
    monkeypatch.setattr("lanik_qt.files.pictures._MOST_AT_ONCE", 0)
    picture, file, turned = ground().resize((300, 200)), io.BytesIO(), Image.Exif()
    turned[ExifTags.Base.Orientation] = 6
    picture.save(file, "WEBP", lossless=True, exif=turned)
    data = file.getvalue()
    with ThreadPoolExecutor() as threads:
        image = threads.submit(lambda: decoded(open_picture(data))).result()
        assert image.format is None  # so not the one that was opened here
        assert image.tobytes() == picture.transpose(Image.Transpose.ROTATE_270).tobytes()
        spoilt = data[:60] + bytes(2000) + data[2060:]
        with pytest.raises(BadInput, match="damaged"):
            threads.submit(lambda: decoded(open_picture(spoilt))).result()


def test_a_picture_names_its_map(tmp_path):
    Image.new("RGB", (300, 200)).save(tmp_path / "Crypt.png")
    assert open_file(tmp_path / "Crypt.png").history.game.site_name(1) == "Crypt"
