from wirelens import Pipeline
from wirelens.streams.cli import network
from wirelens.streams.cli.brief import read
from wirelens.streams.records.outputs import Stated
from wirelens.streams.reports.timeline import Moment
from wirelens.streams.settings import Settings

BID = "Belmarck Holdings Inc said it offered to buy NorAir Group Inc in a takeover bid."
STORIES = [
    {"id": "bid", "headline": "Analysis: Belmarck takeover bid for NorAir Group", "body": BID},
    {"id": "flash", "headline": "NORAIR GROUP REJECTS BELMARCK HOLDINGS TAKEOVER BID"},
]


def test_a_flash_is_spelled_as_its_thread_spells_its_names(tmp_path):
    with Pipeline(state=tmp_path) as wire:
        for hour, story in enumerate(STORIES):
            wire.process(story | {"published": f"2031-05-01T0{hour}:00Z"})
        titles = {one.title for one in wire.find("threads")}
    (briefed,) = read(Settings(state=tmp_path), None, None, None, 10).threads
    assert titles == {briefed.title} == {"NorAir Group rejects Belmarck Holdings takeover bid"}


def test_a_printed_timeline_does_not_give_the_buyer_the_words_of_the_seller():
    said = Stated(
        story_id="no",
        actor="Belmarck",
        action="acquire",
        target="NorAir",
        phrase="rejected an offer",
        stage="denied",
        amount=None,
        sentence="NorAir rejected an offer from Belmarck.",
    )
    moment = Moment.model_construct(statements=[said])
    assert network._acts(moment) == "Belmarck → NorAir: acquire, “rejected an offer” (denied)"
