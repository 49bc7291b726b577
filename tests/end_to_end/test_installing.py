"""The package as users install it: outside the checkout, and without torch."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_describes_when_installed_from_a_wheel_and_from_git(real_bundle, cat, tmp_path):
    source, pip = tmp_path / "source", [tmp_path / "venv/bin/python", "-m", "pip"]
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for step in (["init"], ["add", "."], ["-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-m", "t"]):
        run("git", *step, cwd=source)
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", source)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    for origin in (next(tmp_path.glob("dist/*.whl")), f"git+{source.as_uri()}"):
        run(*pip, "install", "--no-compile", origin)
        assert "torch" not in run(*pip, "list")
        fresh = {"XDG_DATA_HOME": str(tmp_path / "data")}
        assert " cat" in run(
            tmp_path / "venv/bin/sayscene", "describe", "--silent", cat, cwd=tmp_path, env=os.environ | fresh
        )
        run(*pip, "uninstall", "--yes", "sayscene")
