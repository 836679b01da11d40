"""Copies the licences of the code inside a built program to assets/licences.

Run `python -m tools.build.licences` with .venv's Python on Debian, after a change of libraries.
pygame-ce's wheel holds no licence for SDL or its codecs, so those come from Debian's packages.
"""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from tools.build import wine_python

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "assets" / "licences"
WINDOWS_PYTHON = ROOT / "build" / "windows-python"

# Name, what it is, licence, and where its texts are, each as "source:package" or, for one
# file of a wheel, "wheel:package/file".
ENTRIES = [
    ("Recreo", "This arcade", "MIT", "recreo:LICENSE"),
    ("Python", "Programming language", "PSF 2.0", "conda:python"),
    (
        "Python's libraries",
        "OpenSSL, SQLite, zlib, bzip2, xz, Expat and libffi",
        "Apache 2.0, MIT and others",
        "conda:openssl debian:libsqlite3-0 conda:libzlib conda:bzip2 conda:liblzma"
        " conda:libexpat conda:libffi",
    ),
    ("pygame-ce", "Window, input and drawing", "LGPL 2.1", "source:pygame-ce wheel:pygame-ce"),
    (
        "SDL",
        "SDL, SDL_image, SDL_mixer, SDL_ttf and SDL_gfx",
        "zlib",
        "debian:libsdl2-2.0-0 debian:libsdl2-image-2.0-0 debian:libsdl2-mixer-2.0-0"
        " debian:libsdl2-ttf-2.0-0 debian:libsdl2-gfx-1.0-0",
    ),
    (
        "SDL's font libraries",
        "FreeType, HarfBuzz and Brotli",
        "FreeType licence and MIT",
        "debian:libfreetype6 debian:libharfbuzz0b debian:libbrotli1",
    ),
    (
        "SDL's picture libraries",
        "libpng and libjpeg; on Linux also libtiff and libwebp",
        "libpng, BSD and others",
        "debian:libpng16-16 debian:libjpeg62-turbo debian:libtiff6 debian:libwebp7",
    ),
    (
        "SDL's sound libraries",
        "On Linux: FLAC, FluidSynth, mpg123, Ogg, Opus, libsndfile, Vorbis, WavPack and libxmp",
        "BSD, MIT and LGPL 2.1",
        "source:FluidSynth source:mpg123 source:libsndfile"
        " debian:libflac12 debian:libfluidsynth3 debian:libmpg123-0 debian:libogg0 debian:libopus0"
        " debian:libopusfile0 debian:libsndfile1 debian:libvorbis0a debian:libwavpack1"
        " debian:libxmp4 common:LGPL-2.1",
    ),
    ("polib", "Reads the translations", "MIT", "wheel:polib"),
    ("platformdirs", "Finds the data folder", "MIT", "wheel:platformdirs"),
    (
        "pyzmq",
        "Links PCs",
        "BSD 3-clause",
        "wheel:pyzmq/LICENSE.md wheel:pyzmq/LICENSE.tornado.txt",
    ),
    ("libzmq", "ZeroMQ, inside pyzmq", "MPL 2.0", "source:libzmq wheel:pyzmq/LICENSE.zeromq.txt"),
    (
        "PyNaCl",
        "Seals the share folder, and encrypts for tablets",
        "Apache 2.0",
        "wheel:PyNaCl/LICENSE",
    ),
    ("websockets", "Serves tablets", "BSD 3-clause", "wheel:websockets"),
    ("segno", "Makes the QR code", "BSD 3-clause", "wheel:segno"),
    ("cffi", "Lets PyNaCl call libsodium", "MIT", "wheel:cffi"),
    ("libsodium", "Encrypts the link", "ISC", "wheel:pyzmq/LICENSE.libsodium.txt"),
    ("openpyxl", "Reads .xlsx files", "MIT", "wheel:openpyxl wheel:et_xmlfile"),
    ("xlrd", "Reads .xls files", "BSD", "wheel:xlrd"),
    ("defusedxml", "Reads XML and .ods files", "PSF 2.0", "wheel:defusedxml"),
    (
        "ftfy",
        "Finds a text's encoding",
        "Apache 2.0 and MIT",
        "wheel:ftfy common:Apache-2.0 wheel:wcwidth",
    ),
    ("XlsxWriter", "Writes spreadsheets", "BSD 2-clause", "wheel:XlsxWriter"),
    ("ReportLab", "Writes PDF files", "BSD 3-clause", "wheel:reportlab"),
    ("Pillow", "Pictures, for ReportLab", "MIT-CMU and others", "wheel:pillow windows:pillow"),
    (
        "PyInstaller",
        "Starts the built program",
        "GPL 2 with an exception",
        "source:PyInstaller wheel:pyinstaller",
    ),
    ("Visual C++ runtime", "Inside Recreo.exe", "Microsoft's terms", "conda:vc14_runtime"),
]
# The GPL, LGPL and MPL ask that people be told where the source code is.
SOURCES = {
    "libzmq": "https://github.com/zeromq/libzmq (version 4.3.5)",
    "pygame-ce": "https://github.com/pygame-community/pygame-ce",
    "FluidSynth": "https://github.com/FluidSynth/fluidsynth",
    "mpg123": "https://www.mpg123.de",
    "libsndfile": "https://github.com/libsndfile/libsndfile",
    "PyInstaller": "https://github.com/pyinstaller/pyinstaller",
}


def texts(source: str, package: str) -> Iterator[bytes]:
    if source == "recreo":
        yield (ROOT / package).read_bytes()
    elif source == "common":
        yield Path("/usr/share/common-licenses", package).read_bytes()
    elif source == "source":
        yield f"Its source code is at {SOURCES[package]}".encode()
    elif source == "wheel":
        package, _slash, only = package.partition("/")
        for file in distribution(package).files:
            if only and file.name != only:
                continue
            about = file.parts[0].endswith(".dist-info")
            if (about and file.name.startswith(("LICEN", "COPYING"))) or file.name == "LGPL.txt":
                yield file.read_binary()
    elif source == "windows":
        for file in WINDOWS_PYTHON.glob(f"Lib/site-packages/{package}-*/licenses/*"):
            yield file.read_bytes()
    elif source == "conda":
        (record,) = WINDOWS_PYTHON.glob(f"conda-meta/{package}-[0-9]*.json")
        unpacked = Path(json.loads(record.read_bytes())["extracted_package_dir"])
        for file in sorted(unpacked.glob("info/licenses/*")):
            if file.suffix not in (".DOCX", ".RTF"):
                yield file.read_bytes()
    else:
        with tempfile.TemporaryDirectory() as scratch:
            quietly = {"cwd": scratch, "check": True, "capture_output": True}
            subprocess.run(["apt-get", "download", package], **quietly)
            subprocess.run(["dpkg-deb", "-x", *Path(scratch).glob("*.deb"), "."], **quietly)
            yield Path(scratch, "usr/share/doc", package, "copyright").read_bytes()


def section(origin: str) -> str:
    source, package = origin.split(":")
    found = [text.decode("utf-8-sig", errors="replace") for text in texts(source, package)]
    if not found:
        raise SystemExit(f"No licence found for {origin}")
    lines = "\n\n".join(found).strip("\r\n").splitlines()
    return "\n".join([f"==== {package} ====", "", *map(str.rstrip, lines)])


def main() -> None:
    wine_python.windows_python(WINDOWS_PYTHON)
    for name, what, licence, origins in ENTRIES:
        text = "\n\n".join([f"{name} | {what} | {licence}", *map(section, origins.split())])
        file = FOLDER / (name.replace("'s", "") + ".txt")
        file.write_text(text + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
