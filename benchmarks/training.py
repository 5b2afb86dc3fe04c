"""`wordpath train` beside gensim's models, with their scores. With --ranks, two ranks beside one.

Each model is trained in a new process, which is timed from its start to its saved file. wordpath
reads the raw text. gensim is given the tokens in a plain file, which is its fastest input, and
making that file is not timed.
"""

import lzma
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

import wordpath
from harness import WORDPATH, Run, data_parser, machine, print_table, reply, run
from models import english_text, first_million_tokens
from scoring import WITH_GOOGLE, compare, correlation, items
from wordpath.tokens import TokenRule

# gensim's class, and whether it learns by skip-gram.
PEERS = {"CBOW": ("Word2Vec", 0), "Skip-gram": ("Word2Vec", 1), "fastText": ("FastText", 1)}
PEER_PROGRAM = """
import sys, gensim.models
kind, sg, tokens, output = sys.argv[1:]
model = getattr(gensim.models, kind)
model(corpus_file=tokens, sg=int(sg), max_final_vocab=50_000, workers=2).wv.save(output)
"""
TWO_RANKS = ("-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1")


def train(text: list[Path], threads: int, output: Path, *launcher: str) -> Run:
    options = ["--no-cache", f"--threads={threads}", "-o", output]
    return run(*launcher, *WORDPATH, "train", *text, *options, GLOO_SOCKET_IFNAME="lo")


def write_tokens(text: list[Path], output: Path) -> None:
    rule = TokenRule()
    with output.open("w", encoding="utf-8") as tokens:
        for file in text:
            with lzma.open(file, "rt", encoding="utf-8") as lines:
                tokens.writelines(" ".join(rule.split(line)) + "\n" for line in lines)


def print_times(text: list[Path], folder: Path) -> None:
    write_tokens(text, folder / "tokens")
    runs = {"wordpath": train(text, 2, folder / "graph.wpg")}
    for name, kind in PEERS.items():
        runs[name] = run("-c", PEER_PROGRAM, *kind, folder / "tokens", folder / name)
    rows = (
        [name, f"{time:.0f} s", f"{runs['wordpath'].seconds / time:.2f}", f"{peak:.1f} GB"]
        for name, (time, peak) in runs.items()
    )
    tokens = wordpath.load(folder / "graph.wpg").info["tokens"]
    print_table([f"{tokens:,} tokens", "Time", "Ratio", "Peak memory"], rows)


def print_scores(data: Path, folder: Path) -> None:
    from gensim.models import KeyedVectors  # Only now, or it would count in the peaks of memory.

    vectors = {name: KeyedVectors.load(str(folder / name), mmap="r") for name in PEERS}
    models = {"wordpath": folder / "graph.wpg"} | {name: folder / f"{name}.bin" for name in PEERS}
    for name, each in vectors.items():
        each.save_word2vec_format(models[name], binary=True)
    compare("The same items", models, data, WITH_GOOGLE)

    options = [f"--pairs={data / 'benchmarks/rw/rw.txt'}", "--unknown=guess"]
    (guessed,) = reply("evaluate", models["wordpath"], *options)
    ours = f"{100 * guessed['spearman']:.1f}", f"{guessed['coverage']:.0%}"
    theirs = correlation(vectors["fastText"].similarity, items(data, "RW")), "100%"
    print_table(["", "All of RW", "Coverage"], [["wordpath", *ours], ["fastText", *theirs]])


def two_ranks(text: list[Path], folder: Path) -> None:
    one = train(text, 1, folder / "one.wpg").seconds
    two = train(text, 1, folder / "two.wpg", *TWO_RANKS).seconds
    # Cores slow each other down. Two separate runs at once show the most that two ranks can gain.
    with ThreadPoolExecutor(2) as pool:
        apart = mean(
            pool.map(lambda name: train(text, 1, folder / name).seconds, ["a.wpg", "b.wpg"])
        )
    times = (f"{seconds:.0f} s" for seconds in (one, two, apart))
    header = ["One rank", "Two ranks", "Two separate runs", "Speed-up", "The most possible"]
    print_table(header, [[*times, f"{one / two:.2f}", f"{2 * one / apart:.2f}"]])


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--files", type=int, help="only the first so many files of the text")
    parser.add_argument("--ranks", action="store_true")
    arguments = parser.parse_args()
    data, text = arguments.data, english_text(arguments.data)[: arguments.files]
    folder = arguments.work / "training"
    print(machine())
    # A first run waits for numba to compile, which later runs do not.
    train([first_million_tokens(data, folder)], 2, folder / "first.wpg")
    if arguments.ranks:
        two_ranks(text, folder)
    else:
        print_times(text, folder)
        print_scores(data, folder)


if __name__ == "__main__":
    main()
