"""Deque's axe-core, from their Maven artifact, over every screen in both colour schemes."""

import subprocess
import zipfile

import platformdirs
import pytest

from tests.servers import fetching_jars, require

VERSION = "4.11.0"
SCREENS = {
    "wire": "main img",
    "alerts?desk=shapes&show=all": "article.alert",
    "brief?since=30d": "main article, main section li",
    "threads?since=30d": "main li",
    "network?since=30d": "main svg text",
    "network?entity=Belmarck&entity=Corvale": "main blockquote",
    "stories?desk=shapes&story=bid": "dialog .statement",
    "sources": "main .card",
    "try": "main form",
}
FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`)"""


@pytest.fixture(scope="module")
def axe():
    folder = platformdirs.user_cache_path("wirelens") / "axe"
    jar = folder / f"playwright-{VERSION}.jar"
    if not jar.exists():
        require("mvn")
        copy = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"
        artifact = f"-Dartifact=com.deque.html.axe-core:playwright:{VERSION}"
        with fetching_jars():
            command = ["mvn", "-B", "-q", copy, artifact, f"-DoutputDirectory={folder}"]
            subprocess.run(command, check=True, capture_output=True)
    return zipfile.Path(jar, "axe.min.js").read_text("utf-8")


@pytest.mark.parametrize("screen", SCREENS)
def test_no_screen_has_a_serious_fault(client, visit, axe, screen):
    page = visit(client, screen, reduced_motion="reduce")
    page.locator(SCREENS[screen]).first.wait_for()
    page.evaluate(axe)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(FAULTS) == [], scheme


def test_a_fault_would_be_found(client, visit, axe):
    page = visit(client, "try")
    page.evaluate(axe)
    page.evaluate("document.body.append(document.createElement('button'))")
    assert [fault.split(":")[0] for fault in page.evaluate(FAULTS)] == ["button-name"]
