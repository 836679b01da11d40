"""Copy pictures from Fluent Emoji Flat into assets/emoji. Needs npm.

python -m tools.build.emoji animals fox owl    make a set hold exactly these
python -m tools.build.emoji                    fetch every set's pictures again

The package has no licence file. The text in assets/licences is that of the pictures' own
repository, microsoft/fluentui-emoji.
"""

import argparse
import json
import tempfile
from pathlib import Path

from tools.build.assets import ASSETS, install, save

PACKAGE = "@iconify-json/fluent-emoji-flat@1.2.6"
FOLDER = ASSETS / "emoji"


def main() -> None:
    parser = argparse.ArgumentParser(description="Build sets of colour pictures.")
    parser.add_argument("set", nargs="?")
    parser.add_argument("pictures", nargs="*")
    args = parser.parse_args()
    sets = {file.stem: list(json.loads(file.read_bytes())) for file in FOLDER.glob("*.json")}
    if args.set:
        sets = {args.set: args.pictures or sets.get(args.set, [])}
    with tempfile.TemporaryDirectory() as work:
        known = json.loads((install(Path(work), PACKAGE) / "icons.json").read_bytes())["icons"]
    for name, pictures in sets.items():
        if unknown := [picture for picture in pictures if picture not in known]:
            raise SystemExit(f"Fluent Emoji has no picture called {', '.join(unknown)}.")
        drawings = {picture: known[picture]["body"] for picture in sorted(pictures)}
        save(FOLDER / f"{name}.json", f"{json.dumps(drawings, indent=0)}\n".encode())


if __name__ == "__main__":
    main()
