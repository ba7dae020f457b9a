"""Where things are, and how to run the project's programs."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WEIGHTS = ROOT / "crates" / "inferule" / "data"
VERIFIER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


def build() -> None:
    """Builds the programs, with the weights as they now are."""
    command = ["cargo", "build", "--release", "--workspace", "--bins"]
    subprocess.run([*command, "--example", "training", "--example", "judge"], cwd=ROOT, check=True)


def run(program: str, *arguments: object, text: str = "") -> list[str]:
    """The lines that one of the built programs prints."""
    command = [str(ROOT / "target" / "release" / program), *map(str, arguments)]
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.split("\n")[:-1]
