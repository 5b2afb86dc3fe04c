"""The `.wpg` file. `written` and `parts_of` follow docs/formats.md, and use none of wordpath."""

import errno
import hashlib
import json
import os
import pickle
import shutil
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import wordpath
from helpers import REPOSITORY, every_feature_graph, random_graph, version_2_graph
from wordpath import Graph, GraphFileError, NoEvidenceError

FIXTURES = REPOSITORY / "tests/fixtures"
PETS_CHECKSUM = "c5104c13b7cfd24ced5ea972e144ef07b2abeb4521e774dc330c03285b4cf11f"


@pytest.fixture
def saved(tmp_path):
    every_feature_graph().save(tmp_path / "g.wpg")
    return tmp_path / "g.wpg"


@pytest.fixture
def pets(tmp_path):
    """A file of format 3 with evidence and glosses."""
    return shutil.copyfile(FIXTURES / "pets-format-3.wpg", tmp_path / "pets.wpg")


@pytest.fixture
def old_pets(tmp_path):
    """The same graph in the three files of format 2."""
    for ending in ("", ".contexts", ".glosses"):
        shutil.copyfile(FIXTURES / f"pets-format-2.wpg{ending}", tmp_path / f"old.wpg{ending}")
    return tmp_path / "old.wpg"


def assert_whole_pets(graph):
    assert graph.contents.checksum == PETS_CHECKSUM
    assert graph.evidence("cat", "dog") == ["pet", "fur"]
    assert graph.glosses.of_word(1) == ("dog.n.01", "a canine")


def header_of(path):
    with safe_open(path, framework="numpy") as file:
        return json.loads(file.metadata()["wordpath"])


def parts_of(path):
    listed, tensors = header_of(path)["parts"], load_file(path)
    return {
        name: (tensors[name].tobytes(), part["encoding"], part["required"])
        for name, part in listed.items()
    }


def written(path, version=3, **changes):
    """The file with these parts changed, and with sound checksums. None takes a part away."""
    checksum, listed, tensors = header_of(path)["checksum"], {}, {}
    for name, part in (parts_of(path) | changes).items():
        if part:
            data, encoding, required = part
            described = json.dumps([checksum, name, encoding, required], separators=(",", ":"))
            digest = hashlib.sha256(described.encode() + data).hexdigest()
            listed[name] = {"encoding": encoding, "required": required, "sha256": digest}
            tensors[name] = np.frombuffer(data, np.uint8)
    header = {"version": version, "checksum": checksum, "parts": listed}
    save_file(tensors, path, {"wordpath": json.dumps(header)})
    return path


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_everything_survives_a_round_trip(saved):
    graph, loaded = every_feature_graph(), wordpath.load(saved)
    assert loaded == graph
    assert (loaded.words, loaded.info) == (graph.words, graph.info)
    assert loaded.contents.rule == graph.contents.rule
    np.testing.assert_equal(loaded.edges(), graph.edges())
    np.testing.assert_equal(loaded.contents.word_arrays, graph.contents.word_arrays)
    np.testing.assert_equal(loaded.contents.edge_arrays, graph.contents.edge_arrays)


def test_the_edges_can_be_read_without_wordpath(tmp_path):
    def numbers(name):
        data, encoding, _ = parts_of(tmp_path / "g.wpg")[name]
        width = np.dtype(encoding.removesuffix("+planes+zlib")).itemsize
        planes = np.frombuffer(zlib.decompress(data), np.uint8).reshape(width, -1)
        return (256 ** np.arange(width) @ planes).tolist()

    graph = random_graph(0, 700, 3000, zero_node=True)
    graph.save(tmp_path / "g.wpg")
    step = json.loads(zlib.decompress(parts_of(tmp_path / "g.wpg")["settings"][0]))["step"]
    gaps, weights, edges = iter(numbers("gaps")), iter(numbers("weights")), []
    for tail, degree in enumerate(numbers("degrees")):
        head = tail
        for _ in range(degree):
            head += next(gaps)
            edges.append((tail, head, next(weights) * step))
    assert edges == list(zip(*graph.edges(), strict=True))


def test_files_of_every_format_open_whole():
    first = wordpath.load(FIXTURES / "format-1.wpg")
    assert first == every_feature_graph() and first.evidence("km/h", "c++") == ["c#", ".."]
    second = wordpath.load(FIXTURES / "format-2.wpg")
    assert second == version_2_graph()
    assert second.contents.rule.split("IŞIK's Node.js a_b") == ["ışık", "node.js", "a_b"]
    for number in (2, 3):
        assert_whole_pets(wordpath.load(FIXTURES / f"pets-format-{number}.wpg"))


def test_a_graph_is_one_file_whose_bytes_repeat(old_pets, tmp_path):
    (folder := tmp_path / "new").mkdir()
    wordpath.load(old_pets).save(folder / "a.wpg")
    wordpath.load(folder / "a.wpg").save(folder / "b.wpg")
    assert names_in(folder) == ["a.wpg", "b.wpg"]
    assert (folder / "a.wpg").read_bytes() == (folder / "b.wpg").read_bytes()
    assert_whole_pets(wordpath.load(folder / "b.wpg"))


@pytest.mark.parametrize("fate", ["replace", "overwrite", "truncate", "delete", "save"])
def test_nothing_that_happens_to_the_file_reaches_a_loaded_graph(pets, small, fate):
    graph = wordpath.load(pets)
    {
        "replace": lambda: small.save(pets),
        "overwrite": lambda: pets.write_bytes(bytes(5000)),
        "truncate": lambda: os.truncate(pets, 0),
        "delete": pets.unlink,
        "save": lambda: graph.save(pets) or assert_whole_pets(wordpath.load(pets)),
    }[fate]()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(assert_whole_pets, [graph] * 4))


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="it counts /dev/fd")  # noqa: PTH112
def test_loaded_graphs_hold_no_file_open(pets):
    before = len(os.listdir("/dev/fd"))  # noqa: PTH208
    graphs = [wordpath.load(pets) for _ in range(200)]
    assert len(os.listdir("/dev/fd")) < before + 20  # noqa: PTH208
    assert_whole_pets(graphs[0])


def test_evidence_is_unpacked_only_when_it_is_used(pets):
    graph = wordpath.load(written(pets, evidence=(b"not zlib", "safetensors+zlib", False)))
    assert graph.distance("cat", "dog") == 1
    assert graph.explain("cat", "dog").path == ["cat", "dog"]
    with pytest.raises(NoEvidenceError, match="damaged"):
        graph.evidence("cat", "dog")


def test_format_3_never_looks_at_side_files(old_pets, pets):
    graph = wordpath.load(shutil.copyfile(written(pets, evidence=None, glosses=None), old_pets))
    assert graph.glosses is None
    with pytest.raises(NoEvidenceError, match="has no evidence"):
        graph.evidence("cat", "dog")


@pytest.mark.parametrize("fault", ["cut", "changed", "foreign", "text"])
def test_a_bad_side_file_is_never_shown_and_breaks_nothing_else(old_pets, fault):
    for side in old_pets.parent.glob("old.wpg.*"):
        whole = side.read_bytes()
        side.write_bytes(
            {
                "cut": whole[:-9],
                "changed": whole[:-3] + b"\1\1\1",
                "foreign": (FIXTURES / "format-1.wpg.contexts").read_bytes(),
                "text": b"my notes",
            }[fault]
        )
    graph = wordpath.load(old_pets)
    assert graph.glosses is None
    assert [edge.evidence for edge in graph.explain("pet", "fur").edges] == [[], [], []]
    with pytest.raises(NoEvidenceError, match="damaged or is another"):
        graph.evidence("cat", "dog")
    graph.save(old_pets)
    assert names_in(old_pets.parent) == ["old.wpg", "old.wpg.contexts", "old.wpg.glosses"]


@pytest.mark.parametrize("is_same", [True, False])
def test_saving_over_an_old_graph_takes_its_side_files_too(old_pets, small, is_same):
    graph = wordpath.load(old_pets) if is_same else small
    graph.save(old_pets)
    assert names_in(old_pets.parent) == ["old.wpg"]
    assert wordpath.load(old_pets) == graph


def test_side_files_whose_graph_was_renamed_are_left(old_pets, small):
    old_pets.rename(old_pets.with_name("kept.wpg"))
    for _ in range(2):
        small.save(old_pets)
    assert len(names_in(old_pets.parent)) == 4


def test_a_link_to_an_old_graph_finds_and_merges_its_side_files(old_pets):
    (link := old_pets.with_name("current.wpg")).symlink_to(old_pets.name)
    shutil.copyfile(FIXTURES / "format-1.wpg.contexts", f"{link}.contexts")
    wordpath.load(link).save(link)
    assert names_in(link.parent) == ["current.wpg", "current.wpg.contexts", "old.wpg"]
    assert_whole_pets(wordpath.load(old_pets))


@pytest.mark.parametrize("private", ["", ".contexts", ".glosses"])
def test_a_merged_file_is_as_private_as_any_of_the_three(old_pets, private):
    old_pets.with_name(f"old.wpg{private}").chmod(0o600)
    wordpath.load(old_pets).save(old_pets)
    assert old_pets.stat().st_mode & 0o777 == 0o600


def test_a_graph_with_no_edges_round_trips(tmp_path):
    Graph.from_edges(["alone"], [], [], []).save(tmp_path / "g.wpg")
    assert wordpath.load(tmp_path / "g.wpg").most_similar("alone") == []


@pytest.mark.parametrize("name", ["format-1.wpg", "pets-format-3.wpg"])
def test_no_cut_or_changed_byte_gives_another_graph(name, tmp_path):
    data, graph = (FIXTURES / name).read_bytes(), wordpath.load(FIXTURES / name)
    path = tmp_path / "g.wpg"
    path.touch()
    for at in range(len(data)):
        os.truncate(path, at)
        with pytest.raises(GraphFileError, match=r"g\.wpg"):
            wordpath.load(path)
        with path.open("r+b") as file:
            file.write(data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :])
        try:
            opened = wordpath.load(path)
        except GraphFileError as error:
            assert "g.wpg" in str(error)
        else:
            assert opened == graph
            if name.startswith("pets"):
                assert_whole_pets(opened)
        with path.open("r+b") as file:
            file.write(data)


def test_a_damaged_or_missing_part_is_named(pets):
    whole = pets.read_bytes()
    for name, (data, _, required) in parts_of(pets).items():
        pets.write_bytes(whole.replace(data, bytes(len(data))))
        with pytest.raises(GraphFileError, match=f"pets.wpg is damaged.*'{name}'"):
            wordpath.load(pets)
        pets.write_bytes(whole)
        if required:
            with pytest.raises(GraphFileError, match=f"lacks the part '{name}'"):
                wordpath.load(written(pets, **{name: None}))


@pytest.mark.parametrize("data", [b"<html>404</html>", b"PK\x03\x04" * 9, pickle.dumps([1] * 9)])
def test_other_kinds_of_file_are_refused(saved, data):
    saved.write_bytes(data)
    with pytest.raises(GraphFileError, match="not a wordpath graph file"):
        wordpath.load(saved)


def test_a_newer_format_says_to_upgrade(saved):
    with pytest.raises(GraphFileError, match=r"format version 4.*Upgrade"):
        wordpath.load(written(saved, version=4))


@pytest.mark.parametrize("name", ["senses", "weights"])
def test_a_required_part_or_encoding_that_is_unknown_is_refused_by_name(pets, name):
    with pytest.raises(GraphFileError, match=f"needs the part '{name}'.*'later'.*Upgrade"):
        wordpath.load(written(pets, **{name: (b"1", "later", True)}))


@pytest.mark.parametrize("name", ["quotes", "edge.relation", "evidence"])
def test_an_optional_part_or_encoding_that_is_unknown_is_kept(pets, tmp_path, name):
    graph = wordpath.load(written(pets, **{name: (b"123", "later", False)}))
    assert graph.contents.checksum == PETS_CHECKSUM
    pickle.loads(pickle.dumps(graph)).save(tmp_path / "again.wpg")
    assert parts_of(tmp_path / "again.wpg")[name] == (b"123", "later", False)
    with pytest.warns(UserWarning, match=f"lacks the parts .*{name}"):
        wordpath.add_word(graph, "kitten", related="cat").save(pets)
    assert name not in parts_of(pets)


def test_pickles_old_and_new_open_whole(pets):
    old = pickle.loads((FIXTURES / "pets.pickle").read_bytes())
    assert_whole_pets(old)
    assert not old.contents.weights.flags.writeable
    old.save(pets)
    rest = pickle.dumps(old).replace(pets.read_bytes(), b"")
    assert len(rest) < 100 and b"wordpath._" not in rest
    assert_whole_pets(pickle.loads(pickle.dumps(old)))


def test_absurd_sizes_are_refused_before_allocation(pets, tmp_path):
    many = np.array([10**15], "<u8")
    early = FIXTURES / "format-1.wpg"
    metadata = {"wordpath": json.dumps(header_of(early))}
    save_file(load_file(early) | {"degrees": many}, tmp_path / "early.wpg", metadata)
    claim = zlib.compress(many.tobytes()), "uint64+planes+zlib", True
    bomb = zlib.compress(bytes(10**7)), "uint8+planes+zlib", True
    (tmp_path / "header.wpg").write_bytes((2**40).to_bytes(8, "little") + b'{"a":')
    cases = {
        tmp_path / "early.wpg": "do not add up",
        tmp_path / "header.wpg": "damaged",
        written(shutil.copyfile(pets, tmp_path / "claim.wpg"), degrees=claim): "do not add up",
        written(pets, gaps=bomb): "'gaps'.*over 16 times its size",
    }
    tracemalloc.start()
    try:
        for path, message in cases.items():
            with pytest.raises(GraphFileError, match=message):
                wordpath.load(path)
        assert tracemalloc.get_traced_memory()[1] < 2 * 10**6
    finally:
        tracemalloc.stop()


def test_a_graph_that_packs_very_well_still_opens(tmp_path):
    graph = Graph.from_edges([*map(str, range(300))], *np.triu_indices(300, 1), np.ones(44_850))
    graph.save(tmp_path / "g.wpg")
    assert wordpath.load(tmp_path / "g.wpg") == graph


def test_missing_files_and_folders(tmp_path, small):
    with pytest.raises(GraphFileError, match="no graph file"):
        wordpath.load(tmp_path / "absent.wpg")
    with pytest.raises(GraphFileError, match="no folder"):
        small.save(tmp_path / "absent/g.wpg")
    with pytest.raises(GraphFileError, match="is a folder"):
        small.save(tmp_path)


def test_a_failed_save_keeps_the_earlier_file(saved, small, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(GraphFileError, match="No space left"):
        small.save(saved)
    assert wordpath.load(saved) == every_feature_graph()
    assert list(saved.parent.iterdir()) == [saved]
