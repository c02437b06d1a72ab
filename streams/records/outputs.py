"""The output records."""

import hashlib
from datetime import datetime
from typing import ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from wirelens.models.statement import Stage

Severity = Literal["low", "medium", "high"]


class Output(BaseModel):
    """What every output record has. `stream` names its file and its topic."""

    model_config = ConfigDict(
        serialize_by_alias=True, json_schema_serialization_defaults_required=True
    )
    stream: ClassVar[str]

    schema_version: Literal[1] = Field(default=1, alias="schema")
    id: str = Field(default="", description="Equal ids mean equal records: drop the repeat")
    time: datetime = Field(description="Event time, in UTC")

    def stamped(self, sequence: int) -> Self:
        """Set the id from the content. The sequence tells a recurrence from a redelivery."""
        content = f"{self.stream} {sequence} {self.model_dump_json()}"
        self.id = hashlib.sha256(content.encode()).hexdigest()[:32]
        return self

    def key(self) -> str:
        """Records with one key must be read in order; it is their Kafka key."""
        return self.id


class PhotoOutput(Output):
    """What every record about one photo has."""

    desk: str
    story_id: str
    photo: int = Field(description="The photo's index in its story")
    status: Literal["usable", "retracted"] = "usable"
    warnings: list[str] = []

    def key(self) -> str:
        return f"{self.desk}/{self.story_id}/{self.photo}"


class Keyword(BaseModel):
    """A word or a name for a photo, with a score from 0 to 1."""

    word: str
    score: float


class Weighted(BaseModel):
    """A topic or a relation type, with its share."""

    id: str
    label: str
    weight: float


class Quote(BaseModel):
    """A sentence of evidence, with its story."""

    story_id: str
    sentence: str


class Stated(BaseModel):
    """Who did what to whom, by one sentence of a story."""

    story_id: str
    actor: str
    action: str = Field(description="For acquire, the actor buys the target, whole or in part")
    target: str | None
    phrase: str = Field(description="The story's own words for the act")
    stage: Stage
    amount: str | None = Field(description="As the story writes it")
    sentence: str


class Annotation(PhotoOutput):
    """A photo's keywords, scene and topics."""

    stream = "annotations"

    keywords: list[Keyword] = Field(default=[], description="Best first")
    scene: int | None = Field(default=None, description="Null for a photo without pixels")
    topics: list[Weighted] = []
    entities: list[str] = Field(default=[], description="Named in the story; not who is pictured")


class CaptionSource(Quote):
    """What a caption's words rest on."""

    part: Literal["headline", "body", "metadata", "caption", "picture"] = Field(
        description="metadata is the photo's own; caption is an editor's earlier one; "
        "picture is what a model saw in the pixels"
    )


class Alternative(BaseModel):
    """Another caption that the editor may prefer."""

    caption: str
    confidence: float
    method: str
    evidence: list[CaptionSource]


class Caption(PhotoOutput):
    """The caption that is suggested for a photo."""

    stream = "captions"

    caption: str | None = Field(default=None, description="Null when there is nothing true to say")
    confidence: float = Field(default=0.0, description="The chance that it is near the editor's")
    method: str = "none"
    alternatives: list[Alternative] = []
    evidence: list[CaptionSource] = []
    alt_text: str | None = Field(
        default=None, description="What is visible, with no name; null when unsure"
    )


class Relation(Output):
    """A change to an edge. The last record for each pair is the network."""

    stream = "relations"

    desk: str
    source: str
    target: str
    strength: float = Field(description="Zero ends the edge")
    trend: Literal["new", "rising", "steady", "fading"]
    types: list[Weighted] = Field(description="The main one first")
    stories: int = Field(description="How many stories in the window name both in a sentence")
    evidence: list[Quote]
    statements: list[Stated] = Field(default=[], description="Between the two; the newest first")

    def key(self) -> str:
        return f"{self.desk}/{self.source}/{self.target}"


class Statement(Stated, Output):
    """A thing that a story says someone did."""

    stream = "statements"

    desk: str
    status: Literal["usable", "retracted"] = "usable"

    def key(self) -> str:
        return f"{self.desk}/{self.story_id}"

    def claim(self) -> str:
        """A digest that is equal for a statement and its retraction."""
        stated = self.model_dump_json(include={"desk", *Stated.model_fields})
        return hashlib.sha256(stated.encode()).hexdigest()[:32]


class Thread(Output):
    """The thread of a story's real-world event. The last record for each story holds."""

    stream = "threads"

    desk: str
    story_id: str
    status: Literal["usable", "retracted"] = "usable"
    thread_id: str
    first: bool = Field(description="The story opened the thread")
    title: str = Field(description="One of the thread's own headlines")

    def key(self) -> str:
        return f"{self.desk}/{self.story_id}"


class Retraction(BaseModel):
    """The story whose change took an alert back."""

    story_id: str
    cause: Literal["killed", "withheld", "corrected"]


class Notice(Output):
    """What the records of both streams of alerts have."""

    desk: str
    alert_id: str = Field(description="Shared by an alert's firing, resolved and retracted records")
    status: Literal["firing", "resolved", "retracted"]
    kind: str
    entities: list[str]
    label: str
    score: float
    evidence: list[Quote]
    headline: str = Field(default="", description="A line of news, in the story's own words")
    url: str | None = Field(default=None, description="Of the story that the headline is from")
    severity: Severity = "medium"
    statement: Stated | None = None
    thread_id: str | None = Field(default=None, description="Of the headline's story")
    retraction: Retraction | None = Field(default=None, description="Of a retracted alert alone")

    def key(self) -> str:
        return self.alert_id


class Alert(Notice):
    """A development that a monitoring editor should hear of, or its end."""

    stream = "alerts"

    kind: str = Field(description="new_relation, surge, type_change, new_event or watch")
    entities: list[str] = Field(min_length=2, max_length=6)


class Breaking(Notice):
    """The first report of something that matters, or its retraction."""

    stream = "breaking"

    kind: str = Field(description="first_report, new_stage or watch")
    entities: list[str] = Field(min_length=1, max_length=6, description="The actor first")


Cause = Literal["unreadable", "invalid", "too_large", "embargoed", "failed"]


class Rejected(Output):
    """Input that was not taken, with the cause and the place."""

    stream = "rejected"

    origin: str = Field(description="File and line, or topic, partition and offset")
    cause: Cause
    reason: str
    payload: str | None = Field(description="Null when it is large or secret: see the origin")

    def digest(self) -> str:
        """Equal when the same bad input is read again, even after its file has grown."""
        content = self.model_dump_json(include={"origin", "reason", "payload"})
        return hashlib.sha256(content.encode()).hexdigest()[:24]


OUTPUTS: tuple[type[Output], ...] = (
    Annotation,
    Caption,
    Relation,
    Alert,
    Statement,
    Thread,
    Breaking,
    Rejected,
)
STREAMS = tuple(output.stream for output in OUTPUTS)


def foreign_warning(language: str) -> str:
    return f"the models do not cover the story's language ({language}), so its text is not used"
