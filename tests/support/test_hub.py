import hashlib

import huggingface_hub
import pytest

from kbuild import MissingDataError
from kbuild.support.hub import HubModel

WEIGHTS, REVISION = b"weights", "a" * 40
MODEL = HubModel("maker/tiny", REVISION, {"onnx/w": hashlib.sha256(WEIGHTS).hexdigest()}, "TINY_MODEL")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """What the hub will serve, download by download, into a cache of its own."""
    served = []

    def download(repository, name, *, revision, force_download):
        path = tmp_path / "models--maker--tiny" / "snapshots" / revision / name
        if force_download or not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(served.pop(0))
        return str(path)

    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return served


def test_a_model_is_downloaded_once_and_again_when_damaged(hub):
    hub += [WEIGHTS, WEIGHTS]
    assert MODEL.folder() is None
    [path] = MODEL.files()
    assert (MODEL.files(), MODEL.folder().name, len(hub)) == ([path], REVISION, 1)
    path.write_bytes(b"junk")
    assert MODEL.files()[0].read_bytes() == WEIGHTS


def test_a_download_with_the_wrong_checksum_is_refused(hub):
    hub += [b"other", b"other"]
    with pytest.raises(MissingDataError, match="wrong checksum"):
        MODEL.files()


def test_a_users_folder_is_checked_and_never_changed(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("TINY_MODEL", str(tmp_path))
    (tmp_path / "onnx").mkdir()
    (tmp_path / "onnx/w").write_bytes(b"junk")
    with pytest.raises(MissingDataError, match="TINY_MODEL"):
        MODEL.files()
    (tmp_path / "onnx/w").write_bytes(WEIGHTS)
    assert MODEL.files() == [tmp_path / "onnx/w"]
