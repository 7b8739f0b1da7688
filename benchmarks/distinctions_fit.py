"""Train the tagger of kbuild/nuances/statements.py, and write it to statements.onnx.

    pip install torch onnx && python benchmarks/distinctions_fit.py [../shared/data]

Run it after changing a passage's traits or the grammar's frames. It learns from the "develop" labels and
the templates alone, in about five minutes.
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import onnx
import torch
from distinctions import SHARED, dictionaries, read_labels
from distinctions_templates import invented_entries
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from kbuild.evaluation.distinctions.reference import locate
from kbuild.nuances.prose import Extractor
from kbuild.nuances.statements import ANSWERS, NETWORK
from kbuild.wordnet import load_wordnet

WIDTH = 64
LONGEST_PHRASE = 20
"""In tokens, punctuation included."""
REACH = 10
FEWEST_SIGHTINGS = 4
EPOCHS = 28
TOKENS_A_BATCH = 900
DROPOUT = 0.4
INVENTED_ENTRIES = 2000
IMPOSSIBLE = 1e4


class BothWays(nn.Module):
    """A bidirectional LSTM. PyTorch's own is slow on passages of unequal length."""

    def __init__(self, inputs):
        super().__init__()
        self.ahead, self.back = (nn.LSTM(inputs, WIDTH, batch_first=True) for _ in range(2))

    def forward(self, tokens, turned):
        def turn(rows):
            return rows.flip(1) if turned is None else rows[torch.arange(len(rows))[:, None], turned]

        return torch.cat([self.ahead(tokens)[0], turn(self.back(turn(tokens))[0])], 2)


class Tagger(nn.Module):
    def __init__(self, traits):
        super().__init__()
        self.traits = nn.Embedding(len(traits) + 1, WIDTH)
        self.first, self.second = BothWays(WIDTH), BothWays(2 * WIDTH)
        self.dropout = nn.Dropout(DROPOUT)
        self.edges = nn.Linear(2 * WIDTH, 2)
        self.answers = nn.ModuleList(
            nn.ModuleList(nn.Linear(size, len(choices)) for size in (2 * WIDTH, WIDTH)) for choices in ANSWERS
        )
        self.start, self.last, self.asking, self.mention = (nn.Linear(2 * WIDTH, WIDTH) for _ in range(4))
        self.lengths, self.distances, self.about = (
            nn.Embedding(size, WIDTH) for size in (LONGEST_PHRASE, 4 * (2 * REACH + 1), 4)
        )
        self.end_score, self.word_score = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)
        for table in (self.traits, self.lengths, self.distances, self.about):
            nn.init.normal_(table.weight, std=0.12)

    def encode(self, traits, turned=None):
        lower = self.first(self.dropout(self.traits(traits).sum(2)), turned)
        return self.dropout(lower + self.second(self.dropout(lower), turned))

    def scores(self, tokens, starts, counts, mentions, about):
        """For phrases at ``starts``: those of each length, of each word, and of each of ``ANSWERS``."""
        first, here = tokens[starts], counts[starts][:, None]
        wanted = starts[:, None] + torch.arange(LONGEST_PHRASE)
        lasts = torch.where(wanted < counts.shape[0], wanted, 0)
        ends = self.end_score(
            (self.start(first)[:, None] + self.last(tokens)[lasts] + self.lengths.weight).relu()
        )
        outside = (lasts != wanted) | (counts[:, 3][lasts] != here[..., 3])
        places, owners = mentions[:, 0], mentions[:, 1]
        apart = (here - counts[places]).float()
        steps = (apart.sign() * (2.2 * (1 + apart.abs()).log()).ceil().clamp(max=REACH)).long() + REACH
        ties = self.distances(steps + (2 * REACH + 1) * torch.arange(4)).sum(2) + self.about(
            about[starts][:, owners]
        )
        pairs = (self.asking(first)[:, None] + self.mention(tokens[places]) + ties).relu()
        others = owners[:, None] != torch.arange(about.shape[1])
        named = self.word_score(pairs) - IMPOSSIBLE * others.float()
        # In "A implies haste, while B does not", each word has its own answers for the one phrase.
        per_word = named.softmax(1).transpose(1, 2) @ pairs
        answers = (of_phrase(first)[:, None] + of_word(per_word) for of_phrase, of_word in self.answers)
        return ends[..., 0] - IMPOSSIBLE * outside.float(), named.logsumexp(1), *answers

    def forward(self, traits, counts, mentions, about):
        tokens = self.encode(traits[None])[0]
        chances = self.edges(tokens)[:, 0].sigmoid()
        starts = (chances >= chances.max().clamp(max=0.03)).nonzero()[:, 0]
        ends, words, *answers = self.scores(tokens, starts, counts, mentions, about)
        spans = chances[starts][:, None] * ends.softmax(1)
        return starts, spans, words.sigmoid(), *(answer.softmax(2) for answer in answers)

    def loss(self, tokens, example):
        inputs, edges, starts, lengths, answers = example
        total = binary_cross_entropy_with_logits(
            self.edges(tokens), edges, torch.tensor([1, 0.15]), reduction="sum"
        )
        if len(starts):
            ends, words, *scores = self.scores(
                tokens, starts, inputs["counts"], inputs["mentions"], inputs["about"]
            )
            said_of = answers[..., 0] >= 0
            total += 0.5 * cross_entropy(ends, lengths, reduction="sum")
            total += 0.7 * binary_cross_entropy_with_logits(words, said_of.float(), reduction="sum")
            for score, right in zip(scores, answers[said_of].T, strict=True):
                total += 0.4 * cross_entropy(score[said_of], right, reduction="sum")
        return total


def find_phrase(row, passage):
    """Its first and last token. Of several places, the one that most closely follows its word."""
    places = passage.places
    mentions = [at for at, place in enumerate(places) if row.word in place.mentions]
    spans = []
    for found in re.finditer(rf"(?<!\w){re.escape(row.phrase)}(?!\w)", passage.entry.text, re.IGNORECASE):
        inside = [
            at
            for at, (token, *_) in enumerate(places)
            if token.end > found.start() and token.start < found.end()
        ]
        inside = [at for at in inside[:LONGEST_PHRASE] if places[at].sentence is places[inside[0]].sentence]
        spans += [(inside[0], inside[-1])] if inside else []

    def distance(span):
        return min(
            (
                max(span[0] - at, 3 * (at - span[0]) + 3)
                + 20 * (places[at].sentence is not places[span[0]].sentence)
                for at in mentions
                if not span[0] <= at <= span[1]
            ),
            default=span[0],
        )

    return min(spans, key=distance, default=None)


def example(passage, rows, numbers):
    """The network's inputs, and the right answers for each labelled phrase."""
    inputs = {"traits": [[numbers.get(trait, 0) for trait in place.traits] for place in passage.places]}
    inputs = {name: torch.tensor(array) for name, array in (inputs | passage.layout()).items()}
    lengths, answers = {}, defaultdict(lambda: [[-1] * len(ANSWERS) for _ in passage.words])
    edges = torch.zeros(len(passage.places), 2)
    for row in rows:
        if row.phrase and row.word in passage.words and (span := find_phrase(row, passage)):
            start, last = span
            edges[start, 0] = edges[start : last + 1, 1] = 1
            lengths[start] = last - start
            values = zip(ANSWERS, (row.kind, row.frequency, row.strength), strict=True)
            answers[start][passage.words.index(row.word)] = [
                choices.index(value) for choices, value in values
            ]
    return (
        inputs,
        edges,
        *(torch.tensor(list(each)) for each in (lengths, lengths.values(), answers.values())),
    )


def labelled_passages(shared):
    wordnet, found = load_wordnet(), []
    for name, entries in dictionaries(shared).items():
        extractor, reference = Extractor(entries, wordnet, {}), read_labels(name, "develop", entries)
        for key, position in locate(reference, entries).items():
            found += [(passage, reference[key]) for passage in extractor.parse(position)[1]]
    invented = invented_entries(found, INVENTED_ENTRIES, wordnet)
    extractor = Extractor([entry for entry, _ in invented], wordnet, {})
    return found + [(extractor.parse(at)[1][0], rows) for at, (_, rows) in enumerate(invented)]


def batch_loss(tagger, batch, unmarked):
    traits = nn.utils.rnn.pad_sequence([inputs["traits"] for inputs, *_ in batch], batch_first=True)
    # Traits are hidden at random, the word most of all, so that unknown words and unmarked texts can be read.
    traits[torch.rand(len(batch)) < 0.3, :, 1] = unmarked
    traits *= torch.rand(traits.shape) > torch.tensor([0.25] + [0.07] * (traits.shape[2] - 1))
    sizes, steps = torch.tensor([[len(edges)] for _, edges, *_ in batch]), torch.arange(traits.shape[1])
    encoded = tagger.encode(traits, torch.where(steps < sizes, sizes - 1 - steps, steps))
    return sum(tagger.loss(tokens[: len(each[1])], each) for tokens, each in zip(encoded, batch, strict=True))


def train(tagger, examples, unmarked):
    optimizer = torch.optim.AdamW(tagger.parameters(), betas=(0.9, 0.98), weight_decay=0.05)
    for epoch in range(EPOCHS):
        alike = sorted(examples, key=lambda each: len(each[1]) * random.uniform(0.85, 1.15))
        batches = [[]]
        for each in alike:
            if len(batches[-1]) * len(each[1]) > TOKENS_A_BATCH:
                batches.append([])
            batches[-1].append(each)
        for step, batch in enumerate(random.sample(batches, len(batches))):
            done = (epoch + step / len(batches)) / EPOCHS
            optimizer.param_groups[0]["lr"] = 0.006 * min(10 * done, 1 - done)
            optimizer.zero_grad()
            (batch_loss(tagger, batch, unmarked) / 60).backward()
            nn.utils.clip_grad_norm_(tagger.parameters(), 3)
            optimizer.step()


def save(tagger, traits, inputs):
    axes = {name: {0: f"{name} rows"} for name in inputs} | {"about": {0: "tokens", 1: "words"}}
    options = {"input_names": list(inputs), "dynamic_axes": axes, "dynamo": False}
    torch.onnx.export(tagger.eval(), tuple(inputs.values()), NETWORK, **options)
    model = onnx.load(NETWORK)
    onnx.helper.set_model_props(model, {"traits": json.dumps(traits)})
    onnx.save(model, NETWORK)


def main(shared):
    random.seed(0)
    torch.manual_seed(0)
    labelled = labelled_passages(shared)
    seen = Counter(trait for passage, _ in labelled for place in passage.places for trait in place.traits)
    traits = sorted(trait for trait, count in seen.items() if count >= FEWEST_SIGHTINGS)
    numbers = {trait: number for number, trait in enumerate(traits, 1)}
    examples = [example(passage, rows, numbers) for passage, rows in labelled]
    tagger = Tagger(traits)
    train(tagger, examples, numbers["marked False"])
    save(tagger, traits, examples[0][0])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else SHARED)
