"""The figures of Ryabinin et al. (2020) for 50,000 words, trained on all of Wikipedia."""

COLUMNS = "SCWS WS353 RW SimLex SimVerb Sem. Syn. Google MSR Infl. Deriv. Lex. Enc.".split()
# By parameters a word. At 100, BATS is left out.
FIGURES = {
    20: {
        "Graph, distance": "56.2 56.7 37.2 30.4 10.3 31.3 20.5 25.4 16.1 15.9 2.3 19.3 4.6",
        "Graph, dot": "53.4 58.6 35.5 30.0 14.4 33.0 24.2 28.2 21.7 16.9 2.2 20.6 5.4",
        "GloVe": "54.0 46.1 31.4 20.1 8.7 30.8 20.9 25.2 15.5 14.3 2.1 18.3 3.7",
        "Poincaré, d²": "45.5 41.0 33.7 23.0 10.9 31.5 20.3 25.4 19.7 14.8 2.3 18.9 4.3",
        "Poincaré, cosh² d": "53.5 51.3 36.1 23.5 11.6 30.5 16.9 23.1 18.1 15.7 2.4 19.2 4.4",
    },
    100: {
        "Graph, distance": "59.3 65.5 46.0 33.6 12.6 59.9 58.3 59.0 46.0",
        "Graph, dot": "56.8 61.6 42.6 32.8 14.8 61.8 59.8 60.7 49.7",
        "GloVe": "58.0 62.0 38.3 28.9 12.4 61.6 50.0 55.1 48.0",
        "Poincaré, d²": "53.2 57.3 40.8 29.4 12.6 49.4 38.3 43.2 26.1",
        "Poincaré, cosh² d": "59.5 65.9 45.8 31.6 13.7 63.2 56.8 59.6 47.8",
    },
}
