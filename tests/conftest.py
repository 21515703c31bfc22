import os
from pathlib import Path

import pytest
from hypothesis import settings

from pipelines.runtime import process

process.configure()  # As a command does. Above all, idle BLAS threads would spin.
os.environ.update(NO_GCE_CHECK="true", GCE_METADATA_HOST="127.0.0.1:9", TF_CPP_MIN_LOG_LEVEL="3")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def real_data():
    """The folder of real dumps and gold sets. They are not part of the project."""
    folder = Path(os.environ.get("CQA_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs real data: see docs/architecture.md")
    return folder
