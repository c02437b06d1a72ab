import json

from tests import servers
from tests.commands import ROOT, records, wait_for, write_lines
from tests.streams.broker.newsroom import Newsroom


def test_every_panel_has_data_on_a_prometheus_that_scraped_a_worker(kafka, demo_wire, tmp_path):
    room = Newsroom(kafka, tmp_path, checkpoint_seconds=1)
    room.publish(write_lines(demo_wire.with_name("start.txt"), records(demo_wire)[:40]))
    dashboard = json.loads((ROOT / "grafana/dashboards/overview.json").read_text())
    queries = [target["expr"] for panel in dashboard["panels"] for target in panel["targets"]]
    with room.worker() as worker:
        config = (ROOT / "deploy/prometheus.yml").read_text()
        config = config.replace("9464", str(worker.metrics_port)).replace("15s", "1s")
        with servers.prometheus(tmp_path, config) as query:
            room.drain(worker)
            wait_for(lambda: all(map(query, queries)))
            count = 'wirelens_stage_seconds_count{stage="relations"} == 40'
            assert wait_for(lambda: query(count))
