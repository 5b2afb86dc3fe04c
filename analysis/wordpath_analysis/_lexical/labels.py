"""What analysis stores in a graph. Stored graphs depend on these codes."""

DEPTH_ARRAY = "wordnet_depth"
NOT_A_NOUN = -1

# A noun's place in the stored tree of synsets: the synset just above that of its chosen sense.
HYPERNYM_ARRAY = "wordnet_hypernym"
NO_HYPERNYM = -1

# How many noun senses a word has. A graph without this array was annotated before senses were
# chosen, and its nouns hang from their shallowest senses.
SENSES_ARRAY = "wordnet_senses"
