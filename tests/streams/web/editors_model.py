"""Plays a random day at the picture desk, beside a plain model of what must hold.

It uses released routes and fields wherever they can tell, so that it can be run on a release too.
"""

import json
import random
from dataclasses import dataclass, replace

from tests.streams.web.picture_desk import naming, picture

PICTURES = ("harbour-1", "fields-1", "skyline-1")
COUNTS = ("Twelve", "Two", "Nine")
NEVER = "2200-01-01T00:00:00Z"
DEEDS = {"save": 6, "look": 3, "work": 4, "correct": 2, "resend": 2, "reorder": 2, "restart": 1}
DEEDS |= {"withhold": 1, "embargo": 1, "kill": 0.5, "checkpoint": 0.5}


@dataclass(frozen=True)
class Version:
    number: int
    count: str = COUNTS[0]
    pictures: tuple = PICTURES[:2]
    scale: float = 1

    def story(self, story_id, **fields):
        """The credit tells the test which version and picture it is shown."""
        photos = [
            {"image": picture(name, self.scale), "credit": f"{self.number} {self.count} {name}"}
            for name in self.pictures
        ]
        body = f"{self.count} people were hurt when the {story_id} struck a pier on Monday."
        updated = f"2031-05-01T10:{self.number:02}:00Z"
        return {"id": story_id, "updated": updated, "body": body, "photos": photos} | fields


def seen_in(photo):
    number, count, name = photo["details"]["credit"].split()
    return number, count, name


class Day:
    """Two stories with the same pictures, so that each is the other's file photo."""

    def __init__(self, desk, seed):
        self.desk, self.random, self.faults = desk, random.Random(seed), set()
        self.versions = dict.fromkeys(("ferry", "barge"), Version(0))
        self.statuses = dict.fromkeys(self.versions, "usable")
        self.screens, self.saved = {}, {}
        desk.send(*(version.story(name) for name, version in self.versions.items()))

    def play(self, steps):
        for _ in range(steps):
            (deed,) = self.random.choices(list(DEEDS), list(DEEDS.values()))
            getattr(self, deed)(self.random.choice(list(self.versions)))
            self.check()
        self.desk.work()
        self.check()
        return self.faults

    def send(self, name, fields=(), **changes):
        if self.statuses[name] != "canceled":
            old, fields = self.versions[name], dict(fields)
            version = replace(old, number=old.number + 1, **changes)
            self.desk.post("stories", version.story(name, **fields)).raise_for_status()
            self.versions[name] = replace(old, number=version.number) if fields else version
            if "embargoed_until" not in fields:
                self.statuses[name] = fields.get("status", "usable")

    def correct(self, name):
        self.send(name, count=self.random.choice(COUNTS))

    def resend(self, name):
        self.send(name, scale=2.5 - self.versions[name].scale)

    def reorder(self, name):
        self.send(name, pictures=tuple(self.random.sample(PICTURES, self.random.choice((2, 3)))))

    def withhold(self, name):
        self.send(name, {"status": "withheld"})

    def kill(self, name):
        self.send(name, {"status": "canceled"})

    def embargo(self, name):
        self.send(name, {"embargoed_until": NEVER}, count="Zeppelin")

    def work(self, _):
        self.desk.work(self.random.randint(1, 4))

    def checkpoint(self, _):
        self.desk.checkpoint()

    def restart(self, _):
        self.desk.crash()

    def look(self, name):
        usable = [photo for photo in self.desk.photos(name) if photo["status"] == "usable"]
        self.screens[name] = self.random.choice(usable) if usable else None

    def save(self, name):
        """Of what is on the screen, which may be long out of date."""
        if not self.screens.get(name):
            self.look(name)
        if photo := self.screens.pop(name):
            # Of other words each time, so that none seems to be made of another.
            caption = " ".join(f"{word}{len(self.saved)}" for word in (name, "boat", "quay"))
            answer = self.desk.post("feedback", naming(photo, caption=caption))
            assert answer.status_code in (202, 409), answer.text
            if answer.status_code == 202:
                self.saved[caption] = (name, *seen_in(photo))

    def check(self):
        photos = self.desk.get("photos").json()
        gone = {one["story_id"] for one in photos if one["status"] in ("canceled", "withheld")}
        if not self.desk.backend.waiting():
            gone |= {name for name, status in self.statuses.items() if status != "usable"}
        if "Zeppelin" in json.dumps(photos):
            self.faults.add("embargoed text is served")
        for photo in (one for one in photos if one["status"] == "usable" and one["details"]):
            self.check_photo(photo, gone)

    def check_photo(self, photo, gone):
        name, (number, count, shows) = photo["story_id"], seen_in(photo)
        own = [text for text, saw in self.saved.items() if (saw[0], saw[3]) == (name, shows)]
        about = {"story_id": name, "photo": photo["photo"]}
        history = self.desk.get("photos/history", **about)
        is_kept = not history.is_success or own[::-1] == [
            s["caption"] for s in history.json()["saves"]
        ]
        if photo["final"] != (own[-1] if own else None) or not is_kept:
            self.faults.add("saved text is lost")
        is_reviewed = photo["reviewed"] == photo["suggestion"]["id"]
        if is_reviewed and self.saved[photo["final"]][1:] != (number, count, shows):
            self.faults.add("an unseen version is Reviewed")
        if own and self.saved[own[-1]][1] == number and not is_reviewed:
            self.faults.add("a seen version is not Reviewed")
        served = json.dumps(photo["suggestion"]) + self.desk.xmp(**about)
        quoted = {saw[:3] for text, saw in self.saved.items() if text in served}
        if name in gone or gone & {story for story, _, _ in quoted}:
            self.faults.add("killed text is served")
        if any(story == name and then != count for story, _, then in quoted):
            self.faults.add("corrected text is served")
