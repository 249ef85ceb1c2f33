"""An installer for one user."""

import re
import sys
from pathlib import Path

from PIL import Image

from target import FILE_TYPES, HERE, VERSION, Target, run

# What every Windows 10 has.
_OF_THE_SYSTEM = re.compile(
    r"(api-ms-win-.+|advapi32|authz|bcrypt|bcryptprimitives|comdlg32|crypt32|d3d9|d3d11|d3d12"
    r"|dwmapi|dwrite|dxgi|gdi32|imm32|iphlpapi|kernel32|mpr|msvcrt|netapi32|ntdll|ole32|oleaut32"
    r"|propsys|rpcrt4|setupapi|shell32|shlwapi|user32|userenv|uxtheme|version|winmm|ws2_32"
    r"|wtsapi32|uiautomationcore)\.dll",
    re.IGNORECASE,
)


def resources(target: Target) -> Path:
    """The program's icon, name and manifest."""
    Image.open(HERE / "icon.png").save(target.work / "lanik.ico")
    (target.work / "lanik.manifest").write_bytes((HERE / "windows" / "lanik.manifest").read_bytes())
    script = (HERE / "windows" / "lanik.rc").read_text("utf-8")
    script = script.replace("@VERSION@", VERSION).replace("@NUMBERS@", VERSION.replace(".", ","))
    (path := target.work / "lanik.rc").write_text(script, "utf-8")
    return path


def package(target: Target, needs: set[str]) -> list[Path]:
    if missing := sorted(need for need in needs if not _OF_THE_SYSTEM.fullmatch(need)):
        sys.exit(f"These are needed, and are neither in the package nor in Windows: {missing}")
    # The uninstaller removes these by name, and so nothing that the user has put there.
    removal = (
        f'{"RMDir /r" if path.is_dir() else "Delete"} "$INSTDIR\\{path.name}"'
        for path in sorted(target.app.iterdir())
    )
    types = (
        f'!insertmacro ${{DO}} "{suffix}" "{name}"' for suffix, (name, _) in FILE_TYPES.items()
    )
    (target.work / "removal.nsh").write_text("\n".join(removal), "utf-8")
    (target.work / "types.nsh").write_text("\n".join(types), "utf-8")
    installer = target.download("-setup.exe")
    defined = {"VERSION": VERSION, "OUT": installer}
    options = ("-V2", "-WX", "-NOCD", *(f"-D{key}={value}" for key, value in defined.items()))
    run("makensis", *options, HERE / "windows" / "installer.nsi", cwd=target.work)
    return [installer]
