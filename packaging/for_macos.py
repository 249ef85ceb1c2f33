"""An app in a disk image, signed and notarised if there are credentials."""

import os
import plistlib
import shutil
import sys
from pathlib import Path

from PIL import Image

from linking import unresolved
from target import FILE_TYPES, HERE, VERSION, Target, run, this_system

IDENTIFIER = "app.lanik.table"
_NOTARY = {
    "--apple-id": "APPLE_ID",
    "--team-id": "APPLE_TEAM_ID",
    "--password": "APPLE_APP_PASSWORD",
}
_MACH_O = b"\xcf\xfa\xed\xfe"
# The first lets a user replace Qt, and ctypes needs the second.
_ENTITLEMENTS = ("disable-library-validation", "allow-unsigned-executable-memory")


def package(target: Target, needs: set[str]) -> list[Path]:
    program = target.app / "Contents" / "MacOS" / "Lanik"
    for binary in (program, *_binaries(target)):
        if missing := unresolved(binary, program):
            sys.exit(f"{binary.name} needs what is neither in the app nor in macOS: {missing}")
    for framework in list(target.site.rglob("*.framework")):
        _restore(framework)
    Image.open(HERE / "icon.png").save(target.home / "Lanik.icns")
    (target.app / "Contents" / "Info.plist").write_bytes(plistlib.dumps(info()))
    if this_system() != "macos":
        print(f"Assembled {target.app}. Only a Mac can sign it and make its disk image.")
        return []
    identity = os.environ.get("APPLE_SIGNING_IDENTITY", "")
    sign(target, identity)
    folder, image = target.work / "image", target.download(".dmg")
    shutil.copytree(target.app, folder / target.app.name, symlinks=True)
    (folder / "Applications").symlink_to("/Applications")
    run(
        "hdiutil",
        "create",
        "-ov",
        "-volname",
        "Lanik",
        "-fs",
        "HFS+",
        "-format",
        "ULMO",
        "-srcfolder",
        folder,
        image,
    )
    if identity:
        run("codesign", "--timestamp", "--sign", identity, image)
        notarise(image)
    return [image]


def _binaries(target: Target) -> list[Path]:
    files = (path for path in target.home.rglob("*") if path.is_file() and not path.is_symlink())
    return sorted(path for path in files if path.read_bytes().startswith(_MACH_O))


def _restore(framework: Path) -> None:
    """A wheel holds no links, but codesign wants them, and Qt finds itself by its Info.plist."""
    version, name = framework / "Versions" / "A", framework.stem
    if not (version / name).exists():
        shutil.rmtree(framework)
        return
    shutil.rmtree(version / "Resources", ignore_errors=True)
    (framework / "Resources").rename(version / "Resources")
    (framework / "Versions" / "Current").symlink_to("A")
    for each in (name, "Resources"):
        (framework / each).symlink_to(f"Versions/Current/{each}")


def info() -> dict[str, object]:
    return {
        "CFBundleExecutable": "Lanik",
        "CFBundleIconFile": "Lanik.icns",
        "CFBundleIdentifier": IDENTIFIER,
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": "Lanik",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": "12.0",
        "NSBonjourServices": ["_lanik._tcp"],
        "NSLocalNetworkUsageDescription": "To host a table, or to find and join one.",
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": name,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [f"{IDENTIFIER}.{suffix}"],
            }
            for suffix, (name, _) in FILE_TYPES.items()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": f"{IDENTIFIER}.{suffix}",
                "UTTypeDescription": name,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [suffix],
                    "public.mime-type": mime,
                },
            }
            for suffix, (name, mime) in FILE_TYPES.items()
        ],
    }


def sign(target: Target, identity: str) -> None:
    """From the inside out. With no identity it is signed ad hoc, without which Arm runs nothing."""
    codesign = ["codesign", "--force", "--sign", identity or "-"]
    codesign += ["--timestamp", "--options", "runtime"] * bool(identity)
    for path in _binaries(target):
        run(*codesign, path.parent if path.parent.name == "A" else path)  # a framework's version
    rights = target.work / "entitlements.plist"
    rights.write_bytes(
        plistlib.dumps({f"com.apple.security.cs.{key}": True for key in _ENTITLEMENTS})
    )
    run(*codesign, "--entitlements", rights, target.app)
    run("codesign", "--verify", "--strict", target.app)


def notarise(image: Path) -> None:
    given = {flag: os.environ.get(name) for flag, name in _NOTARY.items()}
    if not all(given.values()):
        print(f"Signed but not notarised, which takes {', '.join(_NOTARY.values())}.")
        return
    credentials = (word for pair in given.items() for word in pair)
    run("xcrun", "notarytool", "submit", image, "--wait", *credentials, secret=True)
    run("xcrun", "stapler", "staple", image)  # this fails if it was not accepted
