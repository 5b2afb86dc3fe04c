"""Training shared among real processes, which talk over loopback."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import wordpath
from forking import Forked
from helpers import GENSIM_DATA, assert_one_error, run_wordpath
from patience import patiently
from servers import free_port, wait_for

pytestmark = pytest.mark.slow

NEWS = GENSIM_DATA / "lee_background.cor"
LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo"}


def start_ranks(*commands):
    """With the variables that torchrun sets, as if each rank had a machine of its own."""
    shared = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free_port()), **LOOPBACK}
    return [
        Forked(*command, env={**shared, "RANK": str(rank), "WORLD_SIZE": str(len(commands))})
        for rank, command in enumerate(commands)
    ]


def children_of(process):
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]


def test_torchrun_resumes_after_a_killed_rank_and_gives_the_graph_of_two_threads(tmp_path):
    train = ["train", str(NEWS), "--vocab=500", "--params=8", "--steps=600", "-o"]
    output, checkpoint = tmp_path / "ranks.wpg", tmp_path / "ranks.wpg.checkpoint"

    def torchrun(*more):
        command = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
        command += ["--master-addr=127.0.0.1", f"--master-port={free_port()}", "-m", "wordpath_cli"]
        command += [*train, output, "--threads=1", *more]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, env=os.environ | LOOPBACK, **streams)

    assert not run_wordpath(
        *train, tmp_path / "threads.wpg", "--threads=2", "--no-cache"
    ).returncode
    with torchrun() as launcher:
        first = wait_for(lambda: checkpoint.exists() and checkpoint.read_bytes())
        wait_for(lambda: checkpoint.read_bytes() != first)
        os.kill(max(children_of(launcher)), signal.SIGKILL)
        launcher.communicate(timeout=patiently(120))
    assert launcher.returncode and checkpoint.exists() and not output.exists()
    with torchrun("--resume") as launcher:
        log = launcher.communicate(timeout=patiently(300))[0]
    assert (launcher.returncode, log.count("Wrote "), "There is no" in log) == (0, 1, False), log
    assert output.read_bytes() == (tmp_path / "threads.wpg").read_bytes()
    assert len([*tmp_path.iterdir()]) == 2


@pytest.mark.parametrize("recipe", [{"objective": "dot"}, {"preset": "paper"}], ids=str)
def test_only_the_leader_needs_the_files_the_settings_or_a_cache(recipe, tmp_path):
    settings = {"vocab": 300, "params": 8, "steps": 50, **recipe}
    leader = ["train", NEWS, "-o", tmp_path / "g.wpg", *(f"--{k}={v}" for k, v in settings.items())]
    other = ["train", "absent.txt", "-o", "absent/g.wpg", "--memory=1MB", "--no-cache"]
    alone = wordpath.train(NEWS, threads=2, cache=os.environ["WORDPATH_CACHE"], **settings)
    ranks = start_ranks([*leader, "--threads=1"], [*other, "--threads=1"])
    results = [rank.result() for rank in ranks]
    assert [result.returncode for result in results] == [0, 0], results
    assert (results[1].stdout, results[1].stderr) == ("", "")
    assert wordpath.load(tmp_path / "g.wpg") == alone


def test_ranks_share_the_files_only_if_all_have_the_same(tmp_path):
    lines = NEWS.read_bytes().splitlines(keepends=True)
    for folder in ("ours", "theirs"):
        (tmp_path / folder).mkdir()
        for name, part in (("a.txt", lines[:150]), ("b.txt", lines[150:])):
            (tmp_path / folder / name).write_bytes(b"".join(part) * 7)

    def train(*folders):
        # In so little memory, they count in many chunks.
        options = ["--vocab=300", "--steps=15", "--threads=1", "--no-cache", "--memory=1MB"]
        commands = (["train", tmp_path / f, "-o", tmp_path / "g.wpg", *options] for f in folders)
        return [rank.result() for rank in start_ranks(*commands)]

    summaries = []
    alone = wordpath.train(tmp_path / "ours", 300, steps=15, threads=2, on_read=summaries.append)
    assert str(summaries[0]) in train("ours", "theirs")[0].stderr
    assert wordpath.load(tmp_path / "g.wpg") == alone
    (tmp_path / "theirs/b.txt").write_bytes(b"\xff" * 1_200_000)
    assert not train("ours", "theirs")[0].returncode and wordpath.load(tmp_path / "g.wpg") == alone
    # The message names the second rank's copy, so that rank was the one to read it.
    (tmp_path / "ours/b.txt").write_bytes(b"\xff" * 1_200_000)
    for result in train("ours", "theirs"):
        assert_one_error(result, "theirs/b.txt is not UTF-8")


@pytest.mark.parametrize("files", [1, 2])
def test_ranks_give_the_quotes_abbreviations_and_review_of_one_process(files, tmp_path, request):
    """One file's sentences are found by the second rank, and two files' by one rank each."""
    if files == 1:
        request.getfixturevalue("wordnet_installed")
    said = b"It uses Transport Layer Security (TLS) as a rule.\n"
    for number in range(files):
        lines = NEWS.read_bytes().splitlines(keepends=True)[number::files]
        (tmp_path / f"{number}.txt").write_bytes(said + b"".join(lines) * (7 if files > 1 else 3))
    (review := tmp_path / "review.csv").write_text(
        "word,other,relation,verdict\npolice,fire,part_of,accept\n"
        "tls,transport layer security,synonym,accept\n"
    )
    (glossary := tmp_path / "terms.csv").write_text("term,definition\npolice,officers of a state\n")
    texts = sorted(tmp_path.glob("*.txt"))
    options = {"vocab": 400, "steps": 15, "dictionary": glossary, "review": review}
    alone = wordpath.train(texts, threads=2, quotes=True, **options)
    command = [
        "train",
        *texts,
        "--quotes",
        "--threads=1",
        *(f"--{k}={v}" for k, v in options.items()),
    ]
    other = [*command, "--review=absent.csv", "-o", "absent/g.wpg"]
    results = [rank.result() for rank in start_ranks([*command, "-o", tmp_path / "g.wpg"], other)]
    assert [result.returncode for result in results] == [0, 0], results
    alone.save(tmp_path / "alone.wpg")
    assert (tmp_path / "g.wpg").read_bytes() == (tmp_path / "alone.wpg").read_bytes()
    assert alone.most_similar("police", relation="part_of")[0][0] == "fire"
    tls = ["tls", "transport layer security", files, said.decode().strip(), "0.txt, line 1"]
    assert tls in alone.contents.info["abbreviations"]
    quotes = filter(None, map(alone.reasons.quote, range(len(alone.contents.tails))))
    assert {text.name for text in texts} <= {quote.source.split(",")[0] for quote in quotes}


def test_ranks_go_on_from_a_base_as_one_process_does(tmp_path):
    wordpath.train(NEWS, vocab=100, steps=0).save(base := tmp_path / "base.wpg")
    alone = wordpath.train(NEWS, vocab=150, base=base, quotes=True, threads=2)
    command = ["train", NEWS, "--vocab=150", "--base", base, "--quotes", "-o", tmp_path / "g.wpg"]
    assert [rank.result().returncode for rank in start_ranks(command, command)] == [0, 0]
    assert wordpath.load(tmp_path / "g.wpg") == alone


def test_ranks_share_the_approximate_search():
    program = """if True:
        import numpy as np
        from wordpath._progress import NullProgress
        from wordpath_trainer import ranks
        from wordpath_trainer._embed import ivf
        ivf._CELL_SIZE, ivf._PROBES, ivf._COMMONEST, ivf._BLOCK = 20, 4, 50, 100
        search = np.random.default_rng(0).standard_normal((450, 8), "f4"), np.zeros(450, int), 9
        alone = ivf.approximate_neighbors(*search, NullProgress())
        with ranks.joined():
            assert ranks.count() == 2
            np.testing.assert_equal(ivf.approximate_neighbors(*search, NullProgress()), alone)
    """
    env = os.environ | LOOPBACK | {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free_port())}
    started = [
        subprocess.Popen([sys.executable, "-c", program], env=env | {"RANK": n, "WORLD_SIZE": "2"})
        for n in "01"
    ]
    assert [rank.wait(timeout=patiently(300)) for rank in started] == [0, 0]


def test_three_ranks_share_a_text_of_two_words(tmp_path):
    (tmp_path / "a.txt").write_text("a b")
    command = ["train", tmp_path / "a.txt", "-o", tmp_path / "g.wpg", "--steps=2", "--threads=1"]
    assert [rank.result().returncode for rank in start_ranks(*[command] * 3)] == [0, 0, 0]
    graph = wordpath.load(tmp_path / "g.wpg")
    assert (graph.path("a", "b"), graph.info["batches"]) == (["a", "b"], 3)


def test_each_rank_reports_the_leaders_error(tmp_path):
    for rank in start_ranks(*[["train", "absent.txt", "-o", tmp_path / "g.wpg"]] * 2):
        assert_one_error(rank.result(), "no file or folder 'absent.txt'")


def test_a_rank_says_when_the_leader_is_gone(corpus_file, tmp_path):
    command = ["train", corpus_file, "-o", tmp_path / "g.wpg", "--steps=1000000"]
    leader, other = start_ranks(command, command)
    wait_for((tmp_path / "g.wpg.checkpoint").exists)
    leader.process.kill()
    assert_one_error(other.result(), "Rank 1 cannot reach the other ranks", "--resume")
