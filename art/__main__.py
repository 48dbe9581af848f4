"""Rebuilds the generated files under client/assets."""

import argparse
from pathlib import Path

from art import icons, models, sounds

KINDS = {"models": models.files, "icons": icons.files, "sounds": sounds.files}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art", description=__doc__)
    parser.add_argument("--only", choices=KINDS, help="rebuild one kind of file")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "client" / "assets", help="write here instead")
    arguments = parser.parse_args()
    for kind in [arguments.only] if arguments.only else KINDS:
        folder = arguments.out / kind
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in KINDS[kind]():
            path = folder / name
            # Touching a file makes Cargo embed the assets again.
            if not path.exists() or path.read_bytes() != content:
                path.write_bytes(content)
                print(f"{kind}/{name}: {len(content):,} bytes")


if __name__ == "__main__":
    main()
