"""The GraphGlove paper's objectives beside its baselines, and its study of a graph's structure.

The shipped graph `paper` stands for the objective `distance`. The study needs nltk's WordNet.
"""

from pathlib import Path

import numpy as np

import wordpath
from harness import WORDPATH, data_parser, print_table, run
from models import english_text, made, trained
from scoring import FOUR_SETS, compare
from wordpath_analysis import Study

TRAINED = {"Graph, dot": "dot.wpg", "GloVe": "glove.bin", "Poincaré GloVe": "poincare.bin"}


def induced(vectors: Path, method: str) -> Path:
    path = vectors.with_name(f"{vectors.stem}-{method}.wpg")
    made(path, "induce", vectors, f"--method={method}", "--params=20")
    run(*WORDPATH, "annotate", path)
    return path


def structure(study: Study) -> dict[str, str]:
    hierarchy = study.hierarchy()
    by_degree, by_eigenvector = study.centrality("degree"), study.centrality("eigenvector")
    parts = by_degree.pos_share or {}
    deltas = [cluster.delta.normalized_delta or 0 for cluster in study.clusters()]
    return {
        "Top 200 by degree: frequency percentile": f"{by_degree.mean_frequency_percentile:.0f}",
        "Their share of names": f"{parts.get('proper noun', 0) + parts.get('other', 0):.0%}",
        "Top 200 by eigenvector: percentile": f"{by_eigenvector.mean_frequency_percentile:.0f}",
        "The main core's k": f"{study.core().k}",
        "Hierarchy's correlation with WordNet": f"{hierarchy.word_correlation:.3f}",
        "That of frequency alone": f"{hierarchy.frequency_correlation:.3f}",
        "Clusters' δ, 5% to 95%": "{:.2f} to {:.2f}".format(*np.percentile(deltas, (5, 95))),
    }


def main() -> None:
    arguments = data_parser(__doc__).parse_args()
    text, work = english_text(arguments.data), arguments.work
    models = {label: trained(name, text, work) for label, name in TRAINED.items()}
    sets = ("SCWS", *FOUR_SETS)
    compare("20 parameters a word", {"Graph, distance": "paper", **models}, arguments.data, sets)

    graphs: dict[str, Path | str] = {"paper": "paper"}
    for method in ("threshold", "knn"):
        graphs[f"GloVe, {method}"] = induced(models["GloVe"], method)
    columns = [structure(Study(wordpath.load(graph))) for graph in graphs.values()]
    print_table(["", *graphs], ([key, *(each[key] for each in columns)] for key in columns[0]))


if __name__ == "__main__":
    main()
