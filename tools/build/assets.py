"""Build the fonts and pictures from pinned npm packages.

    python -m tools.build.assets          everything
    python -m tools.build.assets icons    one of PARTS

Fonts and icons need npm and fontTools, and scripts also Debian's apt-get. The
pictures also need rsvg-convert and pngquant.
"""

import argparse
import json
import re
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path

from fontTools import subset
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.ttProgram import Program

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"
FONTS = ROOT / "fonts"

# To add an icon, write its Phosphor name here and build the part "icons".
FILLED_ICONS = """
    archive arrow-fat-right arrow-fat-up backspace barbell bell bomb book book-open books buildings
    calculator calendar-blank caret-down caret-left caret-right caret-up certificate chalkboard
    chart-bar chat-circle check-circle check-fat check-square circle clipboard clipboard-text clock
    confetti copy crown cursor-click desktop dice-five door-open eraser eye eye-slash fast-forward
    file file-text fire first-aid-kit flag flag-banner flag-checkered floppy-disk folder
    folder-open folder-plus funnel game-controller gear gift graduation-cap grid-nine hand
    hand-pointing hand-tap hand-waving hard-drives heart heart-break hourglass hourglass-medium
    house identification-card image info key key-return keyboard laptop lifebuoy lightbulb
    lightning lock lock-open map-pin medal megaphone microphone-stage minus-circle monitor mouse
    note-pencil numpad pause paw-print pencil-simple play play-circle plugs plugs-connected
    plus-circle presentation printer projector-screen push-pin puzzle-piece question ranking robot
    rocket-launch scroll seal-check share-network shield-check shovel skip-forward smiley sparkle
    square squares-four star sticker stop sword table tag text-aa thumbs-up timer trash
    tree-structure trophy user user-check user-circle user-minus user-plus user-switch users
    users-three warning warning-circle x-circle
"""
# These are mostly lines, which are too thin in the Fill weight, so they come from Bold.
BOLD_ICONS = """
    arrow-clockwise arrow-counter-clockwise arrow-down arrow-left arrow-right arrow-u-up-left
    arrow-up arrows-clockwise arrows-left-right arrows-merge broadcast chalkboard-teacher
    chart-line-up check checks clock-counter-clockwise corners-out dots-three download-simple
    equals export file-pdf file-xls link link-break list-bullets list-checks list-numbers
    magnifying-glass minus network plus power prohibit qr-code repeat shuffle sign-in sign-out
    sliders-horizontal speaker-high speaker-slash student swap target textbox translate trend-down
    trend-up upload-simple usb wifi-high wifi-slash wind x
"""

# The last one, the United Nations, stands for "another country".
FLAGS = """
    es es-ga es-ct ad pt gb ie fr it de ro ua ma sn cn pk in us mx gt hn sv ni cr cu do co ve
    ec pe bo cl ar uy py br un
"""

NAME_CHARACTERS = "喆堃昇珮祎頔珺玥琍犇焜旻甯镕垚翀赟婳玙玚琤琎骎飏龑晅暐昉珅瑄璟燚祐"

SKINS = ("ffdbb4", "edb98a", "d08b5b", "ae5d29", "8a5a44")
SHIRTS = ("7aa5ff", "ff7a66", "3ccb9b", "c3a6ff", "ffffff")
# Head, face, skin and glasses. Accounts keep a portrait's number, so add only at the end.
PORTRAITS = (
    ("short2", "smile", 2, None),
    ("long", "smile", 0, None),
    ("afro", "smile", 4, None),
    ("buns", "cute", 1, None),
    ("short4", "smile", 0, "glasses"),
    ("hijab", "smile", 2, None),
    ("twists", "smile", 3, None),
    ("mediumBangs", "calm", 1, None),
    ("turban", "smile", 2, None),
    ("bantuKnots", "calm", 4, None),
    ("short5", "smile", 1, None),
    ("longCurly", "smile", 3, "glasses4"),
    ("hatBeanie", "smile", 0, None),
    ("bun", "calm", 2, None),
    ("flatTop", "smile", 4, "glasses3"),
    ("bangs", "smile", 0, None),
    ("short1", "calm", 1, None),
    ("longAfro", "smile", 3, None),
    ("medium1", "smile", 0, "glasses2"),
    ("cornrows2", "smile", 4, None),
    ("short3", "cute", 2, None),
    ("longBangs", "smile", 1, None),
    ("twists2", "calm", 3, None),
    ("mediumStraight", "smile", 2, None),
)
# The part of the drawing that has the head in its middle.
PORTRAIT_VIEW = "70 40 640 640"
DRAW_PORTRAITS = """
import { readFileSync } from "node:fs";
import { createAvatar } from "@dicebear/core";
import * as peeps from "@dicebear/open-peeps";
const people = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(people.map((options) => createAvatar(peeps, options).toString())));
"""

INK, CORAL = "#1F2544", "#FF7A66"
LOGO_SIZES = (16, 24, 32, 48, 64, 128, 256)


def run(program: str, *arguments: str, folder: Path | None = None, feed: bytes = b"") -> bytes:
    """Run a program and return what it writes."""
    path = shutil.which(program)
    if path is None:
        raise SystemExit(f"Install {program} first: it is not on the PATH.")
    done = subprocess.run([path, *arguments], cwd=folder, input=feed, stdout=subprocess.PIPE)
    if done.returncode:
        raise SystemExit(f"{program} failed with code {done.returncode}.")
    return done.stdout


def install(work: Path, *packages: str) -> Path:
    """Install npm packages in the work folder and return the folder of the first."""
    quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
    run("npm", "install", "--prefix", str(work), *quietly, *packages)
    return work / "node_modules" / packages[0].rpartition("@")[0]


def save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def save_licence(name: str, what: str, licence: str, source: Path) -> None:
    """The credits screen shows the first line of each licence file."""
    text = f"{name} | {what} | {licence}\n\n{source.read_text(encoding='utf-8').strip()}\n"
    save(ASSETS / "licences" / f"{name}.txt", text.encode())


def save_unhinted(font: TTFont, name: str) -> None:
    """FreeType invents hints for a font with no program of its own, which is slow and spaces the
    letters unevenly. So give it one that does nothing: push a zero and pop it, four times."""
    font["prep"] = newTable("prep")
    font["prep"].program = Program()
    font["prep"].program.fromBytecode(b"\xb0\x00\x21" * 4)
    font["maxp"].maxStackElements = 1
    font["maxp"].maxSizeOfInstructions = 12
    font.save(FONTS / f"{name}.ttf")


def build_fonts(work: Path) -> None:
    """Copy Nunito whole, since a pupil's name may use any of its letters."""
    package = install(work, "@expo-google-fonts/nunito@0.4.2")
    for weight, folder in (("Black", "900Black"), ("Bold", "700Bold")):
        source = package / folder / f"Nunito_{folder}.ttf"
        save_unhinted(TTFont(source, recalcTimestamp=False), f"Nunito-{weight}")
    save_licence("Nunito", "Typeface", "OFL 1.1", package / "LICENSE_FONT")


def save_subset(source: Path, name: str, letters: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False, notdef_outline=True))
    subsetter.populate(text=letters)
    subsetter.subset(font)
    font.save(FONTS / f"{name}.ttf")


def span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


def build_other_scripts(work: Path) -> None:
    """For pupils' names. game/ui/scripts.py says which font draws which letters."""
    greek = install(work, "@expo-google-fonts/noto-sans@0.4.2")
    letters = span(0x370, 0x3FF) + span(0x1F00, 0x1FFF)
    save_subset(greek / "800ExtraBold" / "NotoSans_800ExtraBold.ttf", "Greek", letters)
    save_licence("Noto Sans", "Greek letters", "OFL 1.1", greek / "LICENSE_FONT")

    arabic = install(work, "@expo-google-fonts/noto-sans-arabic@0.4.3")
    letters = span(0x600, 0x6FF) + span(0x750, 0x77F) + "-. …\u200c\u200d"
    save_subset(arabic / "700Bold" / "NotoSansArabic_700Bold.ttf", "Arabic", letters)
    save_licence("Noto Sans Arabic", "Arabic letters", "OFL 1.1", arabic / "LICENSE_FONT")

    run("apt-get", "download", "fonts-droid-fallback", folder=work)
    run("dpkg-deb", "-x", str(next(work.glob("*.deb"))), ".", folder=work)
    # The standard sets of simplified and traditional characters, and some that only names use.
    standard = (c for c in span(0x4E00, 0x9FFF) if is_in(c, "gb2312") or is_in(c, "big5"))
    letters = "".join(standard) + NAME_CHARACTERS + span(0x3000, 0x30FF) + span(0xFF00, 0xFF60)
    save_subset(next(work.rglob("DroidSansFallbackFull.ttf")), "Chinese", letters)
    notice = work / "usr/share/doc/fonts-droid-fallback/copyright"
    apache = Path("/usr/share/common-licenses/Apache-2.0")
    save(work / "both", notice.read_bytes() + apache.read_bytes())
    save_licence("Droid Sans Fallback", "Chinese characters", "Apache 2.0", work / "both")


def is_in(char: str, encoding: str) -> bool:
    return bool(char.encode(encoding, errors="ignore"))


def code_points(weight_folder: Path, names: str) -> dict[str, int]:
    """Look icons up in the style sheet of one Phosphor weight."""
    sheet = (weight_folder / "style.css").read_text(encoding="utf-8")
    known = dict(re.findall(r'\.ph-([\w-]+):before \{\s*content: "\\(\w+)"', sheet))
    if unknown := [name for name in names.split() if name not in known]:
        raise SystemExit(f"Phosphor has no icon called {', '.join(unknown)}.")
    return {name: int(known[name], 16) for name in names.split()}


def build_icons(work: Path) -> None:
    package = install(work, "@phosphor-icons/web@2.1.2")
    fill_folder, bold_folder = package / "src" / "fill", package / "src" / "bold"
    bold_points = code_points(bold_folder, BOLD_ICONS)
    points = code_points(fill_folder, f"{FILLED_ICONS} {BOLD_ICONS}")

    font = TTFont(fill_folder / "Phosphor-Fill.ttf", recalcTimestamp=False)
    bold = TTFont(bold_folder / "Phosphor-Bold.ttf")
    for name, point in bold_points.items():
        source, target = bold.getBestCmap()[point], font.getBestCmap()[points[name]]
        font["glyf"][target] = bold["glyf"][source]

    subsetter = subset.Subsetter(subset.Options(layout_features=[]))
    subsetter.populate(unicodes=points.values())
    subsetter.subset(font)
    # Phosphor gives every glyph a left margin of 0, which would push it off centre once saved.
    for name in font.getBestCmap().values():
        glyph = font["glyf"][name]
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = (font["head"].unitsPerEm, glyph.xMin)
    save_unhinted(font, "Icons")
    save(FONTS / "icons.json", f"{json.dumps(points, indent=2, sort_keys=True)}\n".encode())
    save_licence("Phosphor Icons", "Icons", "MIT", package / "LICENSE")


def rasterise(svg: str, width: int, height: int, background: str = "transparent") -> bytes:
    size = [f"--width={width}", f"--height={height}"]
    return run("rsvg-convert", *size, f"--background-color={background}", feed=svg.encode())


def with_palette(png: bytes, colours: int) -> bytes:
    """Flat drawings look the same with a palette, at a fraction of the size."""
    return run("pngquant", "--nofs", "--strip", "--speed=1", str(colours), "-", feed=png)


def build_flags(work: Path) -> None:
    package = install(work, "flag-icons@7.6.0")
    for code in FLAGS.split():
        svg = (package / "flags" / "4x3" / f"{code}.svg").read_text(encoding="utf-8")
        # On white, or the seams between stripes would let the screen show through.
        png = rasterise(svg, 192, 144, background="white")
        save(ASSETS / "flags" / f"{code}.png", with_palette(png, 128))
    save_licence("flag-icons", "Flags", "MIT", package / "LICENSE")


def build_portraits(work: Path) -> None:
    package = install(work, "@dicebear/open-peeps@9.4.3", "@dicebear/core@9.4.3")
    people = [
        {
            "head": [head],
            "face": [face],
            "skinColor": [SKINS[skin]],
            "clothingColor": [SHIRTS[number % len(SHIRTS)]],
            "headContrastColor": ["a55728"],
            "accessories": [glasses] if glasses else [],
            "accessoriesProbability": 100,
            "facialHairProbability": 0,
            "maskProbability": 0,
        }
        for number, (head, face, skin, glasses) in enumerate(PORTRAITS)
    ]
    save(work / "draw.mjs", DRAW_PORTRAITS.encode())
    drawings = json.loads(run("node", "draw.mjs", folder=work, feed=json.dumps(people).encode()))
    for number, drawing in enumerate(drawings):
        # DiceBear masks the figure to its own frame, which ours reaches past.
        svg = drawing.replace(' mask="url(#viewboxMask)"', "")
        svg = svg.replace('viewBox="0 0 704 704"', f'viewBox="{PORTRAIT_VIEW}"')
        save(ASSETS / "portraits" / f"{number}.png", with_palette(rasterise(svg, 320, 320), 64))
    save_licence("Open Peeps", "Portraits", "CC0 1.0", package / "LICENSE")


def logo_drawing() -> str:
    """The first tile of the logo. Its R is an outline, so no font needs installing."""
    font = TTFont(FONTS / "Nunito-Black.ttf")
    glyphs, box = font.getGlyphSet(), font["glyf"]["R"]
    pen = SVGPathPen(glyphs)
    glyphs["R"].draw(pen)
    centre = f"translate({-(box.xMin + box.xMax) / 2} {-(box.yMin + box.yMax) / 2})"
    tile = f'x="-108" width="216" height="206" rx="48" stroke="{INK}" stroke-width="12"'
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="-128 -119 256 256">
        <g transform="rotate(-5)">
            <rect {tile} y="-87" fill="{INK}"/>
            <rect {tile} y="-103" fill="{CORAL}"/>
            <path transform="scale(.18 -.18) {centre}" d="{pen.getCommands()}" fill="{INK}"/>
        </g></svg>"""


def build_logo(_work: Path) -> None:
    svg = logo_drawing()
    pictures = {size: rasterise(svg, size, size) for size in LOGO_SIZES}
    save(ASSETS / "icon.png", pictures[64])  # the window's, which is read at each start
    # An .ico file is a short index followed by one PNG a size. It writes 256 as 0.
    index = struct.pack("<3H", 0, 1, len(pictures))
    offset = len(index) + 16 * len(pictures)
    for size, png in pictures.items():
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    save(ASSETS / "icon.ico", index + b"".join(pictures.values()))


def build_nacl(work: Path) -> None:
    """Plain HTTP has no `crypto.subtle`, so the tablets' page brings its own, which is audited."""
    package = install(work, "tweetnacl@1.0.3")
    save(ASSETS / "tablets" / "nacl-fast.min.js", (package / "nacl-fast.min.js").read_bytes())
    save_licence("TweetNaCl.js", "Encrypts on tablets", "Unlicense", package / "LICENSE")


PARTS = {
    "fonts": build_fonts,
    "scripts": build_other_scripts,
    "icons": build_icons,
    "flags": build_flags,
    "portraits": build_portraits,
    "logo": build_logo,
    "nacl": build_nacl,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Build Recreo's fonts and pictures.")
    parser.add_argument("part", nargs="?", choices=PARTS, help="build this part alone")
    part = parser.parse_args().part
    for name in [part] if part else PARTS:
        with tempfile.TemporaryDirectory() as work:
            PARTS[name](Path(work))
        print(f"Built the {name}.")


if __name__ == "__main__":
    main()
