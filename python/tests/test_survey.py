import os
import signal
import threading
import time

import grundy
from distributed import Client, LocalCluster


def test_a_survey_agrees_with_pattern():
    records = grundy.survey("param k; n -> n - t for t in {2, k}", params={"k": range(3, 8)})
    periods = [grundy.pattern(f"subtract:2,{k}").findings[0].period for k in range(3, 8)]
    assert [record["period"] for record in records] == periods


def test_a_cluster_that_loses_a_worker_gives_one_machines_results(tmp_path):
    alone, spread = tmp_path / "alone.jsonl", tmp_path / "spread.jsonl"
    expected = grundy.survey("octal", 2, heaps=20_000, time_limit=None, output=alone)
    done_at_kill = []

    def kill_in_mid_run(pid):
        while not (spread.exists() and spread.stat().st_size):
            time.sleep(0.002)
        os.kill(pid, signal.SIGKILL)
        done_at_kill.append(spread.read_text().count("\n"))

    cluster = LocalCluster(
        n_workers=3, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))
        threading.Thread(target=kill_in_mid_run, args=(victim,), daemon=True).start()
        records = grundy.survey(
            "octal", 2, heaps=20_000, time_limit=None, output=spread, client=client
        )
        assert victim not in client.run(os.getpid).values()
    assert 0 < done_at_kill[0] < len(expected)
    assert records == expected
    assert spread.read_bytes() == alone.read_bytes()
