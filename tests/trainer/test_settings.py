"""An option is one field, from which the functions and the commands both take it."""

import inspect
import subprocess
import sys

import numpy as np
import pytest
from typer import Typer
from typer.testing import CliRunner

import wordpath
from wordpath import ArgumentError
from wordpath._settings import option, takes
from wordpath_cli._shared.settings_flags import with_flags
from wordpath_trainer.settings import WalkSettings


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"vocab": 1}, "vocab must be greater than or equal to 2, not 1."),
        ({"params": 2}, "params must be greater than or equal to 3, not 2."),
        ({"params": float("nan")}, "params must be a finite number, not nan."),
        ({"objective": "x"}, "objective must be 'distil', 'distance' or 'dot', not 'x'."),
        ({"pruning": "x"}, "pruning must be 'coverage', 'usage' or 'gates', not 'x'."),
        ({"preset": "paper", "objective": "distil"}, "The paper preset takes the objective"),
        ({"resume": True}, "resume needs the checkpoint to go on from."),
        ({"cache": 3}, "cache must be a path, not 3."),
        ({"min_count": 0}, "min_count must be"),
        ({"window": 1.5}, "window must be a valid integer, not 1.5."),
        ({"window": 1e30}, "window must be within its limits, not 1e+30."),
        ({"lr": 0}, "lr must be greater than 0, not 0."),
        ({"lr": np.eye(2)}, "lr must be a valid number, not array([[1., 0.], [0., 1.]])."),
        ({"seed": -1}, "seed must be"),
        ({"threads": 0}, "threads must be"),
        ({"exclude": "the"}, "exclude must be a list or set of words, not 'the'."),
    ],
    ids=str,
)
def test_a_bad_setting_is_refused_before_the_text_is_read(setting, message):
    with pytest.raises(ArgumentError) as refusal:
        wordpath.train("absent.txt", **setting)
    assert str(refusal.value).startswith(message)


def test_a_keyword_that_the_function_lacks_is_refused():
    with pytest.raises(TypeError, match="vocabb"):
        wordpath.train("absent.txt", vocabb=10)
    with pytest.raises(TypeError, match="cased"):
        wordpath.distil("absent.txt", cased=True)


def test_numpy_numbers_are_taken_exactly_and_vocab_by_position(corpus_file):
    seed = np.int64(2**63 - 1)
    graph = wordpath.train(corpus_file, np.uint8(9), params=np.float32(5), steps=0, seed=seed)
    assert (len(graph), graph.params, graph.info["seed"]) == (9, 5, 2**63 - 1)


@pytest.mark.parametrize(
    ("name", "start", "keyword", "default"),
    [
        ("train", ["sentences", "vocab"], "min_count", None),
        ("distil", ["vectors"], "params", 20),
        ("node2vec", ["graph"], "weighted", True),
    ],
)
def test_help_shows_each_option(name, start, keyword, default):
    function = getattr(wordpath, name)
    parameters = inspect.signature(function).parameters
    assert [each.name for each in parameters.values() if each.kind != each.KEYWORD_ONLY] == start
    assert parameters[keyword].default == default
    assert all(f"\n    {each}: " in inspect.getdoc(function) for each in parameters)


def test_one_new_field_is_a_keyword_and_a_flag():
    class More(WalkSettings):
        step_size: int = option(3, "How far to go.", le=9)

    @takes(More)
    def walk(given):
        return given.step_size

    app = Typer()

    @app.command()
    @with_flags(More)
    def command(**chosen):
        print(walk(**chosen))

    def run(*arguments):
        return CliRunner().invoke(app, arguments)

    assert (run().stdout, run("--step-size", "5").stdout) == ("3\n", "5\n")
    assert "step_size must be less than or equal to 9" in str(run("--step-size", "10").exception)
    assert "How far to go." in run("--help").stdout and "How far to go." in walk.__doc__


@pytest.mark.slow
def test_a_query_loads_no_settings_and_no_trainer():
    """Typer itself may import pydantic, so only `import wordpath` is held to doing without."""
    program = (
        "import atexit, sys, wordpath\n"
        "assert 'pydantic' not in sys.modules\n"
        "heavy = {'wordpath._settings', 'torch', 'wordpath_trainer'}\n"
        "atexit.register(lambda: print(heavy & {*sys.modules}))\n"
        "from wordpath_cli.main import run; run()"
    )
    command = [sys.executable, "-c", program, "query", "similarity", "cat", "dog"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "cat" in result.stdout and result.stdout.endswith("set()\n")
