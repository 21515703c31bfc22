"""Each workaround works, and is still needed."""

import argparse
import inspect
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import apache_beam as beam
import grpc
import psutil
import pytest
from apache_beam.options.pipeline_options import PipelineOptions, StandardOptions
from apache_beam.testing.util import assert_that, equal_to
from apache_beam.transforms import userstate

from cqa_models import CqaError
from pipelines.runtime import workarounds


def printed_by(program):
    program = f"import sys; from pipelines.runtime import workarounds\n{program}"
    return subprocess.check_output([sys.executable, "-c", program], text=True).strip()


def test_a_server_asked_to_listen_everywhere_listens_on_loopback():
    with workarounds.loopback_only():
        server = grpc.server(ThreadPoolExecutor(1))
        port = server.add_insecure_port("[::]:0")
        with pytest.raises(RuntimeError, match="must not"):
            server.add_insecure_port("0.0.0.0:0")
    server.start()
    hosts = {c.laddr.ip for c in psutil.Process().net_connections() if c.laddr.port == port}
    server.stop(None)
    assert {host.removeprefix("::ffff:") for host in hosts} == {"127.0.0.1"}


def test_a_cached_view_of_the_options_is_that_of_its_own_and_sees_changes():
    first, second = PipelineOptions([]), PipelineOptions([])
    with workarounds.cached_inspection():
        view = first.view_as(StandardOptions)
        assert first.view_as(StandardOptions) is view
        view.view_as(StandardOptions).streaming = True
        assert (view.streaming, second.view_as(StandardOptions).streaming) == (True, False)
    assert first.view_as(StandardOptions) is not first.view_as(StandardOptions)


def test_a_pipeline_gives_the_same_from_far_fewer_signatures(monkeypatch):
    read, signature = [], inspect.signature
    monkeypatch.setattr(inspect, "signature", lambda f, **k: read.append(f) or signature(f, **k))

    def signatures_read():
        read.clear()
        with beam.Pipeline("FnApiRunner") as pipeline:
            numbers = pipeline | beam.Create([1, 2]) | beam.Map(lambda n, by=3: n * by)
            assert_that(numbers, equal_to([3, 6]))
        return len(read)

    with workarounds.cached_inspection():
        cached = signatures_read()
    assert cached < signatures_read() / 3


def test_workers_are_provisioned_with_the_options():
    runner = workarounds.runner_with_workers("true", PipelineOptions([], s3_region_name="here"))
    given = runner._provision_info.provision_info.pipeline_options
    assert given["beam:option:s3_region_name:v1"] == "here"


def test_beams_parser_knows_the_options_of_every_runner():
    parser = workarounds.beam_parser(type("Ours", (argparse.ArgumentParser,), {}))
    parsed = parser.parse_args(["--runner=Flink", "--parallelism=3", "--s3_region_name=here"])
    assert (parsed.runner, parsed.parallelism, parsed.s3_region_name) == ("Flink", 3, "here")


@pytest.mark.parametrize(("raised", "seen"), [(CqaError, CqaError), (KeyError, Exception)])
def test_a_workers_error_comes_back_plain_only_if_it_is_the_users(raised, seen):
    def fail(_):
        raise raised("no room")

    pipeline = beam.Pipeline("FnApiRunner")
    _ = pipeline | beam.Create([1]) | beam.Map(fail)
    with pytest.raises(seen) as caught, workarounds.plain_failures():
        pipeline.run()
    assert (str(caught.value) == "no room") == (raised is CqaError)


def test_tensorflow_works_without_keras():
    program = """
workarounds.keep_keras_out()
import tensorflow as tf
print(int(tf.add(1, 2)), [name for name in sys.modules if name.startswith("keras.")])
"""
    assert printed_by(program) == "3 []"


def test_beam_is_imported_without_its_cloud_clients_which_can_still_be_imported():
    clients = '{"apitools", "boto3", "google.cloud.bigquery", "google.cloud.storage"}'
    loaded = f"print(len({clients} & set(sys.modules)))"
    assert printed_by(f"import apache_beam; {loaded}") == "4"
    light = f"workarounds.import_beam_for_local_files(); {loaded}"
    assert printed_by(f"{light}; import apache_beam.io.gcp.gcsfilesystem") == "0"


def test_nltk_is_imported_without_its_extras_which_can_still_be_imported():
    loaded = 'print(sorted({"nltk", "scipy", "sklearn"} & set(sys.modules)))'
    assert printed_by(f"import nltk; {loaded}") == "['nltk', 'scipy', 'sklearn']"
    light = f"workarounds.import_nltk_lightly(); {loaded}; import scipy.stats"
    assert printed_by(light) == "['nltk']"


class Count(beam.DoFn):
    SEEN = userstate.CombiningValueStateSpec("seen", sum)
    STATE = beam.DoFn.StateParam(SEEN)

    def process(self, _, seen=STATE):
        seen.add(1)
        yield seen.read()


def test_a_dofn_with_state_keeps_it_beside_those_that_have_none():
    with workarounds.cached_inspection(), beam.Pipeline("FnApiRunner") as pipeline:
        keyed = pipeline | beam.Create([1, 2]) | beam.Map(lambda number: ("key", number))
        assert_that(keyed | beam.ParDo(Count()), equal_to([1, 2]))
