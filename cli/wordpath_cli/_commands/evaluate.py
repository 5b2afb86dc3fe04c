"""`wordpath evaluate`."""

import warnings
from collections.abc import Sequence
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from wordpath import ArgumentError, Graph, MissingDependencyError
from wordpath.internal.queries import AnalogyMethod
from wordpath_cli._commands import tasks
from wordpath_cli._shared import options
from wordpath_cli._shared.printing import print_json
from wordpath_cli._shared.progress import ProgressBars

if TYPE_CHECKING:
    from wordpath_analysis._evaluation.scoring import AnalogyScore, PairScore

_TASKS = "Downstream tasks"


def evaluate(
    model: Annotated[
        str, Argument(help="A graph file, a shipped graph's name, or a word2vec or GloVe file.")
    ],
    pairs: Annotated[
        list[Path] | None, Option(help="A table of two words and a rating a row. May be repeated.")
    ] = None,
    analogies: Annotated[
        list[Path] | None,
        Option(help="A table of four words a row, or a BATS folder. May be repeated."),
    ] = None,
    unknown: Annotated[
        Literal["skip", "infer", "guess"],
        Option(help="Skip items with an unknown word, infer a distance, or guess by spelling."),
    ] = "skip",
    analogy_method: Annotated[
        AnalogyMethod | None,
        Option(help="For graphs. correlation is the paper's, and slow.", show_default="quick"),
    ] = None,
    geometry: Annotated[
        Literal["cosine", "poincare"] | None,
        Option(help="For vectors: how they are compared.", show_default="cosine"),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print a JSON list.")] = False,
    limit: options.Limit = None,
    lenient: options.Lenient = False,
    task: Annotated[
        Literal["conll", "snli", "msrpc"] | None,
        Option(
            help="Train a model on the vectors: named entities, entailment or paraphrases.",
            case_sensitive=False,
            rich_help_panel=_TASKS,
        ),
    ] = None,
    data: Annotated[
        Path | None, Option(help="The folder of the task's files.", rich_help_panel=_TASKS)
    ] = None,
    train: Annotated[
        list[Path] | None,
        Option(
            help="A training file, in place of --data. May be repeated.", rich_help_panel=_TASKS
        ),
    ] = None,
    test: Annotated[Path | None, Option(help="The test file.", rich_help_panel=_TASKS)] = None,
    epochs: Annotated[
        int | None,
        Option(help="Passes of training.", show_default="conll 10, snli 3", rich_help_panel=_TASKS),
    ] = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    words: options.Words = None,
    texts: Annotated[
        list[Path] | None,
        Option(help="A table of two sentences and a rating a row, as STS has. May be repeated."),
    ] = None,
) -> None:
    """Score a graph or vectors on similarity and analogy, by default on gensim's test sets, or on
    a downstream task."""
    from wordpath_analysis._evaluation.models import model_of, open_source

    if task is not None:
        from wordpath_analysis.exchange import graph_vectors
        from wordpath_analysis.tasks._running import check_choices, run_task

        if pairs or analogies or texts or analogy_method or geometry or unknown != "skip":
            raise ArgumentError("--task does not go with the options for pairs and analogies.")
        files = tasks.files_of(task, data, train, test)
        check_choices(task, epochs, seed, threads)
        source = open_source(model, limit, lenient, words)
        vectors = graph_vectors(source) if isinstance(source, Graph) else source
        with ProgressBars() as progress:
            results = run_task(
                task,
                vectors,
                files,
                epochs=epochs,
                seed=seed,
                threads=threads,
                progress=progress,
                device=device,
            )
        if as_json:
            print_json([asdict(score) for score in results])
        else:
            tasks.print_scores(results)
        return
    if data or train or test or epochs is not None or device != "cpu":
        raise ArgumentError("--data, --train, --test, --epochs and --device need --task.")
    from wordpath_analysis._evaluation.pairs import read_pairs
    from wordpath_analysis._evaluation.questions import read_questions
    from wordpath_analysis._evaluation.scoring import score_analogies, score_pairs, score_texts

    if not (pairs or analogies or texts):
        pairs, analogies = _gensim_sets()
    pair_sets = [read_pairs(path) for path in pairs or ()]
    text_sets = [read_pairs(path, sentences=True) for path in texts or ()]
    for path, found in zip(pairs or (), pair_sets, strict=True):
        if found.holds_sentences:
            warnings.warn(f"{path} holds sentences, so it is scored as --texts.", stacklevel=1)
            text_sets.append(read_pairs(path, sentences=True))
    pair_sets = [found for found in pair_sets if not found.holds_sentences]
    if text_sets and geometry == "poincare":
        raise ArgumentError(
            "Texts are scored by the cosine of mean vectors, not --geometry poincare."
        )
    question_sets = [found for path in analogies or () for found in read_questions(path)]
    opened = model_of(open_source(model, limit, lenient, words), geometry, analogy_method)
    scores: list[PairScore | AnalogyScore] = [
        *(score_pairs(opened, test, unknown) for test in pair_sets),
        *(score_texts(opened, test) for test in text_sets),
        *score_analogies(opened, question_sets, unknown),
    ]
    if as_json:
        print_json([asdict(score) for score in scores])
    else:
        print_scores(scores)


def _gensim_sets() -> tuple[list[Path], list[Path]]:
    # Importing gensim would take a second, and only its files are needed.
    gensim = find_spec("gensim")
    if gensim is None or gensim.origin is None:
        raise MissingDependencyError(
            "The default test sets come with gensim. Install it, or give --pairs or --analogies."
        )
    folder = Path(gensim.origin).parent / "test" / "test_data"
    return [folder / "wordsim353.tsv", folder / "simlex999.txt"], [folder / "questions-words.txt"]


def print_scores(scores: "Sequence[PairScore | AnalogyScore]") -> None:
    width = max(3, *(len(score.name) for score in scores))
    print(f"{'Set':{width}}  Measure   Score × 100  95% interval    Coverage")
    for score in scores:
        fields = asdict(score)
        measure = "spearman" if "spearman" in fields else "accuracy"
        value, interval = "undefined", ""
        if score.interval:
            value = f"{100 * fields[measure]:.1f}"
            interval = " to ".join(f"{100 * end:.1f}" for end in score.interval)
        print(
            f"{score.name:{width}}  {measure}  {value:>11}  {interval:14}  "
            f"{score.coverage:.1%} ({score.covered:,} of {score.total:,})"
        )
    if candidates := max(getattr(score, "candidates", None) or 0 for score in scores):
        print(f"Each analogy's answer was chosen among {candidates:,} words, less the three given.")
