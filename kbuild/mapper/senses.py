"""Senses with their scores, and the evidence for each score."""

from collections.abc import Mapping, Sequence

from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import digest, name
from kbuild.mapper.turtle import Properties, english, string, strings
from kbuild.model import Dimension, Pos, Score, Sense

_SCORE_PROPERTIES = {dimension: f"kb:{dimension}Score" for dimension in Dimension}


class SenseWriter:
    def __init__(self, lexicon: Lexicon, variants: Mapping[str, Sequence[str]]) -> None:
        self._lexicon = lexicon
        self._turtle = lexicon.turtle
        self._variants = variants
        self._grounds_names: dict[object, str] = {}

    def write(self, subject: str, sense: Sense, pos: Pos, cluster: str, distinctions: list[str]) -> None:
        entry = self._lexicon.word(sense.word, pos, self._variants.get(sense.word, ()))
        self._turtle.add(entry, {"ontolex:sense": subject})
        scores = {dimension: sense.scores[dimension] for dimension in Dimension if dimension in sense.scores}
        properties: Properties = {
            "ontolex:isLexicalizedSenseOf": cluster,
            "kb:likelihood": sense.likelihood,
            "kb:synset": self._lexicon.synset(sense.synset) if sense.synset else None,
            "kb:senseKey": strings(sense.sense_keys[:1]),
            "kb:offensive": 1 if sense.is_offensive else None,
            "kb:usage": string(sense.usage),
            "kb:remark": english(sense.remark),
            "kb:distinction": list(dict.fromkeys(distinctions)),
            **{_SCORE_PROPERTIES[dimension]: score.value for dimension, score in scores.items()},
            "kb:grounds": self._grounds(scores),
        }
        self._turtle.individual(subject, "ontolex:LexicalSense", sense.spelling or sense.word, properties)

    def _grounds(self, scores: dict[Dimension, Score]) -> str:
        key = tuple(
            (dimension, s.basis, s.source, s.evidence, s.quote, s.place) for dimension, s in scores.items()
        )
        if key not in self._grounds_names:
            evidence: Properties = {
                f"kb:{dimension}Evidence": self._evidence(scores[dimension])
                if dimension in scores
                else "kb:noEvidence"
                for dimension in Dimension
            }
            subject = self._grounds_names[key] = f"grounds:{digest(*evidence.items())}"
            if self._turtle.is_new(subject):
                label = ", ".join(f"{dimension} {score.basis}" for dimension, score in scores.items())
                self._turtle.individual(subject, "kb:Grounds", label or "no evidence", evidence)
        return self._grounds_names[key]

    def _evidence(self, score: Score) -> str:
        quote = score.quote if self._lexicon.quotes else ""
        label = f"{score.evidence} ({score.source}, {score.place})" if score.place else score.evidence
        # Line numbers move when an entry is added, so the name leaves the place's digits out.
        lasting_place = "".join(letter for letter in score.place if not letter.isdigit())
        subject = f"evidence:{digest(score.basis, score.source, score.evidence, lasting_place, score.quote)}"
        if self._turtle.is_new(subject):
            properties: Properties = {
                "kb:basis": string(score.basis),
                "kb:source": name("source", score.source),
                "kb:place": string(score.place),
                "kb:quote": string(quote),
            }
            self._turtle.individual(subject, "kb:Evidence", label, properties)
        return subject
