import os
import subprocess
import sys
import zipfile

from step.storage import shipped


def test_the_wheel_alone_can_tag(root, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=root, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(site := tmp_path / "site")
    assert (site / "step" / "py.typed").exists()
    code = "import step; print(step.__file__, step.load('svm').tag('He left.').events[0].text)"
    environment = os.environ | {"PYTHONPATH": str(site), "NLTK_DATA": str(tmp_path)}
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert shown.decode().split() == [str(site / "step" / "__init__.py"), "left"]


def test_the_shipped_weights_stay_small():
    assert sum(path.stat().st_size for path in shipped.weights("net").parent.iterdir()) < 30e6
