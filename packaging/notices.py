"""The licences of all that a package holds."""

import shutil
from pathlib import Path

from target import HERE, ROOT, VERSION, Target


def write_notices(target: Target, packages: list[Path]) -> None:
    folder = target.home / "licences"
    shutil.copytree(HERE / "licences", folder)
    shutil.copy(ROOT / "LICENSE", folder / "Lanik.txt")
    parts = {package.name.rpartition("-")[0]: package / "info" / "licenses" for package in packages}
    wheels = sorted(target.site.glob("*.dist-info"))
    for wheel in wheels:
        if not wheel.name.casefold().startswith(("pyside6", "shiboken6")):  # theirs is the LGPL
            parts[wheel.stem] = wheel
    for name, source in parts.items():
        texts = [
            p
            for p in source.rglob("*")
            if p.is_file()
            and (source not in wheels or "licen" in str(p.relative_to(source)).casefold())
        ]
        if not texts and not name.startswith("libsqlite"):  # it is in the public domain
            raise SystemExit(f"{name} comes with no licence.")
        for text in texts:
            (place := folder / name / text.relative_to(source)).parent.mkdir(
                parents=True, exist_ok=True
            )
            shutil.copy(text, place)
        if (source / "sboms").exists():  # these name what is compiled into a wheel, and its terms
            shutil.copytree(source / "sboms", folder / name / "sboms", dirs_exist_ok=True)
    qt = next(
        wheel.stem.rpartition("-")[2] for wheel in wheels if wheel.name.startswith("shiboken6")
    )
    where = (target.site / "PySide6").relative_to(target.app).as_posix()
    listed = "\n".join(f"  {name}" for name in sorted(parts, key=str.casefold))
    readme = folder / "README.txt"
    readme.write_text(
        readme.read_text("utf-8").format(version=VERSION, qt=qt, where=where, parts=listed), "utf-8"
    )
    for wheel in wheels:
        shutil.rmtree(wheel)
