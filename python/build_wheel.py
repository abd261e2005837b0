"""How pip builds the wheel from a checkout.

The wheel is Roam with its own Java, as scripts/assemble makes it, and a few Python files. So building it takes Maven
and a JDK, and nothing from Python but its standard library.
"""

import base64
import hashlib
import json
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import zipfile
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """The hook that pip calls. Returns the wheel's name."""
    with tempfile.TemporaryDirectory() as scratch:
        roam = Path(scratch, "roam")
        for step in ("assemble", "add-runtime"):
            subprocess.run(["bash", CHECKOUT / "scripts" / step, roam], check=True)
        return pack(roam, Path(wheel_directory))


def pack(roam: Path, folder: Path) -> str:
    """Writes a wheel that holds this unpacked Roam."""
    version = ElementTree.parse(CHECKOUT / "pom.xml").findtext("{*}version")
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
    name = f"roamkit-{version}-{tag}.whl"
    about = f"roamkit-{version}.dist-info"
    files = {f"roamkit/{file.name}": file for file in (HERE / "roamkit").iterdir() if file.is_file()}
    for part in ("bin", "lib", "runtime", "examples"):
        files |= {f"roamkit/roam/{file.relative_to(roam).as_posix()}": file for file in (roam / part).rglob("*")}
    files[f"{about}/licenses/LICENSE"] = CHECKOUT / "LICENSE"

    with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for place, file in sorted(files.items()):
            if file.is_file():
                wheel.write(file, place)
        times = {jar.name: jar.stat().st_mtime for jar in (roam / "lib").glob("*.jar")}
        wheel.writestr("roamkit/roam/lib/times.json", json.dumps(times))
        wheel.writestr(f"{about}/METADATA", _metadata(version))
        wheel.writestr(f"{about}/WHEEL", f"Wheel-Version: 1.0\nGenerator: roam\nRoot-Is-Purelib: false\nTag: {tag}\n")
        record = "".join(_record(place, wheel.read(place)) for place in wheel.namelist())
        wheel.writestr(f"{about}/RECORD", f"{record}{about}/RECORD,,\n")
    return name


def _metadata(version: str | None) -> str:
    project = tomllib.loads((HERE / "pyproject.toml").read_text())["project"]
    return (
        f"Metadata-Version: 2.1\nName: roamkit\nVersion: {version}\nSummary: {project['description']}\n"
        f"License: {project['license']}\nRequires-Python: {project['requires-python']}\n"
        + "".join(f"Requires-Dist: {each}\n" for each in project["dependencies"])
    )


def _record(place: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{place},sha256={digest},{len(content)}\n"


if __name__ == "__main__":
    pack(Path(sys.argv[1]), Path(sys.argv[2]))
