"""Every writer keeps a file's permissions, and writes through a link."""

import os
import struct
import sys
from pathlib import Path

import pytest

import wordpath
from helpers import SAMPLES
from wordpath import GraphFileError, WordpathError, vector_file
from wordpath._formats.files import replacing

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these are POSIX permissions")
ACCESS_LIST = "system.posix_acl_access"


@pytest.fixture(params=["g.wpg", "v.txt.gz", "synonyms.csv"])
def writer(request, small, tmp_path):
    """A path, and a function that writes that kind of file."""
    return tmp_path / request.param, {
        "g.wpg": small.save,
        "v.txt.gz": lambda path: vector_file.write(SAMPLES[0], path),
        "synonyms.csv": lambda path: small.write_synonyms(["w1"], path, nearest=True),
    }[request.param]


def mode_of(path):
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o444])
def test_a_file_keeps_its_permissions(writer, mode):
    path, write = writer
    path.touch()
    path.chmod(mode)
    write(path)
    assert mode_of(path) == mode and path.stat().st_size


def test_a_new_file_has_the_usual_permissions(writer, tmp_path):
    path, write = writer
    write(path)
    (tmp_path / "plain").touch()
    assert mode_of(path) == mode_of(tmp_path / "plain")


def test_a_private_file_is_private_while_it_is_written(tmp_path):
    (tmp_path / "a").touch(0o600)
    with replacing(tmp_path / "a"):
        assert [*map(mode_of, tmp_path.iterdir())] == [0o600, 0o600]


def test_a_file_keeps_its_owner_and_group_or_the_group_loses_its_rights(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    (path := tmp_path / "a").touch()
    path.chmod(0o640)
    group = max(os.getgroups(), default=os.getgid()) if os.getuid() else 4321
    owner = os.getuid() or 1234
    os.chown(path, owner, group)
    with replacing(path):
        pass
    assert (path.stat().st_uid, path.stat().st_gid, mode_of(path)) == (owner, group, 0o640)
    monkeypatch.setattr(os, "fchown", refuse)
    with replacing(path):
        pass
    assert mode_of(path) == (0o640 if path.stat().st_gid == group else 0o600)


def test_an_access_list_is_kept_and_the_folders_is_not_taken_on(tmp_path, small):
    # The owner may read and write, and user 1234 may read. The group may not, whatever the mode.
    entries = (1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)
    listed = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    shared, private = tmp_path / "shared.wpg", tmp_path / "private.wpg"
    for path in (shared, private):
        path.touch(0o640)
    try:
        os.setxattr(shared, ACCESS_LIST, listed)
    except (AttributeError, OSError):
        pytest.skip("this file system has no POSIX access lists")
    small.save(shared)
    assert os.getxattr(shared, ACCESS_LIST) == listed
    os.setxattr(tmp_path, "system.posix_acl_default", listed)
    small.save(private)
    assert ACCESS_LIST not in os.listxattr(private) and mode_of(private) == 0o640


@pytest.mark.parametrize("is_dangling", [False, True])
def test_a_chain_of_links_stays_and_its_target_is_written(writer, tmp_path, is_dangling):
    path, write = writer
    (tmp_path / "versions").mkdir()
    target, middle = tmp_path / "versions/1", tmp_path / "versions/latest"
    path.symlink_to("versions/latest")
    middle.symlink_to("1")
    if not is_dangling:
        target.touch(0o600)
    write(path)
    assert (path.readlink(), middle.readlink()) == (Path("versions/latest"), Path("1"))
    assert target.stat().st_size and (is_dangling or mode_of(target) == 0o600)
    assert len([*tmp_path.rglob("*")]) == 4


@pytest.mark.parametrize("target", ["itself", "pipe", "absent/file"])
def test_a_link_that_leads_to_no_file_is_refused_and_stays(writer, tmp_path, target):
    path, write = writer
    os.mkfifo(tmp_path / "pipe")
    path.symlink_to(path.name if target == "itself" else target)
    with pytest.raises(WordpathError, match=f"Cannot write .*{path.name}"):
        write(path)
    assert path.is_symlink() and (tmp_path / "pipe").is_fifo()


def test_a_link_to_itself_is_no_graph(tmp_path):
    (tmp_path / "g.wpg").symlink_to("g.wpg")
    with pytest.raises(GraphFileError, match="no graph file"):
        wordpath.load(tmp_path / "g.wpg")


def test_a_writer_does_not_take_another_writers_file_for_debris(tmp_path):
    with replacing(tmp_path / "a") as slow:
        slow.write(b"slow")
        with replacing(tmp_path / "a") as quick:
            quick.write(b"quick")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"slow"]
