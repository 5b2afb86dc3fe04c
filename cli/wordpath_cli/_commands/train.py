"""`wordpath train`."""

import atexit
import gc
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import wordpath
from wordpath.internal.formats import locate, read_words
from wordpath.internal.support import require_trainer
from wordpath_cli._commands.publish import publish_graph
from wordpath_cli._shared import options
from wordpath_cli._shared.progress import ProgressBars
from wordpath_cli._shared.saving import report_graph
from wordpath_cli._shared.settings_flags import token_rule, with_flags
from wordpath_cli._shared.word_files import terms_and_excluded
from wordpath_trainer import ranks
from wordpath_trainer.settings import Settings


@with_flags(Settings, omit=["checkpoint"])
def train(
    corpus: options.Corpus,
    output: options.GraphOutput,
    *,
    publish: Annotated[
        str | None, Option(metavar="NAME", help="Also publish to Neo4j under this name.")
    ] = None,
    cache: options.Cache = None,
    no_cache: options.NoCache = False,
    **chosen: Any,
) -> None:
    """Learn a graph from text. Under torchrun, the ranks share the work."""
    require_trainer()

    def read_files() -> dict[str, Any]:
        base, words, terms, exclude = (chosen[n] for n in ("base", "words", "terms", "exclude"))
        dictionary = chosen["dictionary"] and Path(chosen["dictionary"])
        inputs = *corpus, exclude, terms, words, dictionary, locate(base) if base else None
        checkpoint = options.checkpoint_beside(output, chosen["resume"], chosen["review"], *inputs)
        if publish is not None:
            _check_can_publish(publish)
        graph = None if base is None else wordpath.load(base)
        rule = graph.contents.rule if graph else token_rule(chosen)
        return {
            "checkpoint": checkpoint,
            "base": graph,
            "words": read_words(words) if words else (),
            "exclude": (),
            **terms_and_excluded(terms, exclude, rule),
        }

    summaries: list[wordpath.TextSummary] = []
    # Importing torch and reading text make millions of objects that last, and little garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    with ranks.joined(), ProgressBars() as progress:
        is_leader = ranks.is_leader()
        chosen |= ranks.from_leader(read_files)  # Only the leading rank has them.
        graph = wordpath.train(
            corpus,
            cache=options.cache_folder(cache, no_cache),
            progress=progress if is_leader else None,
            on_read=summaries.append,
            **chosen,
        )
    if not is_leader:
        return
    graph.save(output)
    chosen["checkpoint"].unlink(missing_ok=True)
    report_graph(graph, output)
    if chosen["base"] is None:
        _report_shortfalls(graph, chosen["params"])
    else:
        print(f"New words: {len(graph) - len(chosen['base']):,}.")
    print(*summaries, file=sys.stderr)
    if publish is not None:
        from wordpath.store import Store

        with Store() as store:
            publish_graph(store, graph, publish)


def _check_can_publish(name: str) -> None:
    """A wrong address or password is better found before training."""
    from wordpath.store import Store, check_name

    check_name(name)
    with Store() as store:
        store.builds()


def _report_shortfalls(graph: wordpath.Graph, budget: float) -> None:
    if graph.params < budget - 2 / len(graph):
        print(f"That is under --params {budget:g}: these words allow no more.", file=sys.stderr)
    if outside := graph.info["words_outside_main_component"]:
        print(
            f"Words outside the main component: {outside:,}. They share no context with the rest.",
            file=sys.stderr,
        )
