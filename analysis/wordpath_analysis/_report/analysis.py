"""All that `wordpath analyze` reports of one graph."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from wordpath import ArgumentError, UnknownWordError
from wordpath.errors import NotAnnotatedError
from wordpath_analysis._lexical.hierarchy import Hierarchy
from wordpath_analysis._lexical.nouns import Placement
from wordpath_analysis._lexical.selection import Choices, Selection
from wordpath_analysis._structure.centrality import Centrality, Measure, centrality
from wordpath_analysis._structure.comparison import Shape, shape
from wordpath_analysis._structure.cores import Core
from wordpath_analysis._structure.hyperbolicity import Hyperbolicity, hyperbolicity
from wordpath_analysis.study import Study


@dataclass(frozen=True)
class Profile:
    """One word's place in the whole graph. `hierarchy` is None unless it is a noun."""

    core: int
    centrality: dict[Measure, float]
    cluster: Hyperbolicity
    hierarchy: Placement | None


@dataclass(frozen=True)
class Analysis:
    """`selection` chose the words of `centrality`, `main_core` and `core`. Where `hierarchy` is
    None, `no_hierarchy` says why. Of `words`, one that the graph lacks maps to None."""

    name: str
    checksum: str
    seed: int
    selection: Selection
    topology: Shape
    centrality: dict[Measure, Centrality]
    main_core: Core
    core: Core | None
    hierarchy: Hierarchy | None
    no_hierarchy: str | None
    hyperbolicity: Hyperbolicity
    words: dict[str, Profile | None]


def analysis(
    study: Study,
    name: str,
    *,
    measures: Sequence[Measure],
    top: int,
    root: str,
    k: int | None,
    words: Sequence[str],
    pos: Choices,
    exclude: Choices,
) -> Analysis:
    # First, so that a bad choice of words is refused at once.
    main_core = study.core(pos=pos, exclude=exclude)
    hierarchy, no_hierarchy = None, None
    try:
        hierarchy = study.hierarchy(root)
    except NotAnnotatedError as error:
        no_hierarchy = str(error)
    except UnknownWordError as error:
        no_hierarchy = f"{error} Choose another root."
    return Analysis(
        name=name,
        checksum=study.graph.contents.checksum,
        seed=study.seed,
        selection=Selection.of(pos, exclude),
        topology=shape(study, name),
        centrality={m: centrality(study, m, top, pos=pos, exclude=exclude) for m in measures},
        main_core=main_core,
        core=None if k is None else study.core(k, pos=pos, exclude=exclude),
        hierarchy=hierarchy,
        no_hierarchy=no_hierarchy,
        hyperbolicity=hyperbolicity(study),
        words={word: _profile(study, word, measures, hierarchy) for word in words},
    )


def _profile(
    study: Study, word: str, measures: Sequence[Measure], hierarchy: Hierarchy | None
) -> Profile | None:
    if word not in study.graph:
        return None
    position, placement = study.graph.index(word), None
    if hierarchy:
        with suppress(ArgumentError):  # It is no noun.
            placement = study.hierarchy(hierarchy.root, word).word
    return Profile(
        core=study.core_number(word),
        centrality={measure: float(study.scores(measure)[position]) for measure in measures},
        cluster=hyperbolicity(study, word=word),
        hierarchy=placement,
    )
