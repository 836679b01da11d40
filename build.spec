# PyInstaller's recipe. `python tools/run.py build` runs it and checks the outcome.
# ruff: noqa: F821 (PyInstaller provides Analysis, PYZ, EXE, COLLECT, SPECPATH and workpath)
import re
import shutil
import sys
import zipfile
from pathlib import Path

from PyInstaller.building.utils import process_collected_binary

ROOT = Path(SPECPATH)
sys.path.insert(0, str(ROOT))

from game import __version__, i18n  # noqa: E402
from game.resources import ZIPPED  # noqa: E402
from tools.build import stand_in  # noqa: E402

WINDOWS = sys.platform == "win32"
NAME = "Recreo" if WINDOWS else "recreo"
BARE = "--bare" in sys.argv  # the benchmark's yardstick: an empty window, built in the same way

# Modules that a library mentions and Recreo never reaches. `recreo check` would miss any it needs.
UNUSED_MODULES = """
    tkinter ssl _ssl setuptools pkg_resources unittest pydoc doctest pdb readline curses
    multiprocessing xmlrpc numpy yaml charset_normalizer lxml pandas wcwidth._wcwidth_c
    _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw
    PIL._avif PIL._webp PIL._imagingft PIL._imagingcms PIL._imagingtk PIL._imagingmath
    pygame.freetype pygame._freetype pygame.ftfont pygame.midi pygame.pypm
    pygame._sdl2 reportlab.graphics smtplib ftplib tarfile _pydecimal
    zmq.backend.cffi zmq.asyncio zmq.auth zmq.devices zmq.eventloop zmq.green zmq.log zmq.ssh
    zmq.tests tornado cffi
""".split()  # noqa: SIM905
# Windows 10 has the first two. SDL loads a codec only on meeting its format, and we use PNG, JPEG,
# SVG and WAV.
UNUSED_DLLS = r"(api-ms-win-|ucrtbase|lib(tiff|webp|opus|ogg|wavpack|xmp)|portmidi).*\.dll"
# Every Linux desktop has these, and its graphics drivers may need its own, newer ones.
SYSTEM_LIBRARIES = r"lib(stdc\+\+|gcc_s)\.so.*"
# Pillow tries each of its plug-ins and passes over those that are missing.
UNUSED_PLUGINS = r"PIL\.(?!Png|Jpeg|Tiff|Mpo)\w+ImagePlugin"
# The large libraries, by the module that needs them. The one-file program leaves each packed until
# that is imported: see entry.py.
UNPACKED_LATER = {
    "PIL": r"(PIL|pillow\.libs)/.*",
    "zmq": r"(zmq|pyzmq\.libs)/.*",
}


def is_needed(name, every_name):
    path = Path(name)
    duplicate = WINDOWS and path.parts[0] == "pygame" and path.name in every_name
    unused = re.fullmatch(f"{UNUSED_DLLS}|{SYSTEM_LIBRARIES}", path.name, re.IGNORECASE)
    return not duplicate and not unused


def slimmed(name, source, kind):
    """Libraries lose their docstrings. Ours stay, since the commands' help is made of them."""
    return name, source, kind if name.split(".")[0] == "game" else "PYMODULE-2"


def stripped(name, source, kind):
    """Python itself may carry many megabytes of debugging symbols. Wheels are best left alone."""
    ours = name.startswith("libpython") or "lib-dynload" in name
    if sys.platform == "linux" and ours and kind != "SYMLINK" and shutil.which("strip"):
        source = process_collected_binary(source, name, use_strip=True)
    return name, source, kind


def with_zip(files, zip_name, members):
    """`members` are some of the files, each by the name that it is to have in the .zip."""
    if not members:
        return files
    packed = Path(workpath, Path(zip_name).name)
    with zipfile.ZipFile(
        packed, "w", zipfile.ZIP_DEFLATED, compresslevel=9, strict_timestamps=False
    ) as archive:
        for name, (_name, source, _kind) in members.items():
            archive.write(source, name)
    rest = [file for file in files if file not in members.values()]
    return [*rest, (zip_name, str(packed), "DATA")]


def with_less_to_unpack(files):
    for module, pattern in UNPACKED_LATER.items():
        large = {file[0]: file for file in files if re.fullmatch(pattern, Path(file[0]).as_posix())}
        files = with_zip(files, f"later/{module}.zip", large)
    for folder in (Path("game/_data", each.relative_to(ROOT)) for each in ZIPPED):
        small = {Path(file[0]).name: file for file in files if Path(file[0]).parent == folder}
        files = with_zip(files, f"{folder.as_posix()}.zip", small)
    return files


def version_resource():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    texts = {
        "ProductName": "Recreo",
        "FileDescription": "Recreo",
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": "Recreo.exe",
        "LegalCopyright": "MIT licence",
    }
    table = info.StringTable("080904B0", [info.StringStruct(*pair) for pair in texts.items()])
    language = info.VarStruct("Translation", [0x0809, 0x04B0])  # British English, Unicode
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([language])],
    )


def run_from_swap(exe):
    """Have Windows copy the program off a stick or a share, rather than read it as it runs."""
    from PyInstaller.utils.win32.winutils import update_exe_pe_checksum

    content = bytearray(Path(exe).read_bytes())
    header = int.from_bytes(content[60:64], "little")
    content[header + 23] |= 0x04 | 0x08  # IMAGE_FILE_REMOVABLE_ and _NET_RUN_FROM_SWAP
    Path(exe).write_bytes(content)
    update_exe_pe_checksum(exe)


for translated in (ROOT / "assets/locale").glob("*.po"):
    i18n.read_po(translated.stem, keep=True)  # or the program would parse it at every start
data_folders = () if BARE else ("assets", "fonts", "wordlists")
found = Analysis(
    [str(ROOT / ("tools/bench/bare.py" if BARE else "tools/build/entry.py"))],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / data), f"game/_data/{data}") for data in data_folders],
    hiddenimports=["_cffi_backend"],  # PyNaCl's extension loads it
    excludes=UNUSED_MODULES,
)
names = {name for name, _source, _kind in found.binaries}
files = [stripped(*file) for file in found.binaries + found.datas if is_needed(file[0], names)]

modules = [slimmed(*module) for module in found.pure if not re.fullmatch(UNUSED_PLUGINS, module[0])]

code = (PYZ(modules), found.scripts)
options = {"name": NAME, "upx": False}  # antivirus programs distrust UPX
if WINDOWS:
    options.update(console=False, icon=str(ROOT / "assets/icon.ico"), version=version_resource())
    dll = Path(workpath, stand_in.NAME)
    dll.write_bytes(stand_in.dll())
    files.append((f"wine/{dll.name}", str(dll), "DATA"))

if "--folder" in sys.argv:
    program = EXE(*code, exclude_binaries=True, **options)
    COLLECT(program, files, name=f"{NAME}-{'windows' if WINDOWS else sys.platform}", upx=False)
else:
    program = EXE(*code, with_less_to_unpack(files), **options)
    if WINDOWS:
        run_from_swap(program.name)
