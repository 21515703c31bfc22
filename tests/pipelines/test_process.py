import subprocess
import sys


def test_what_a_light_import_leaves_out_can_still_be_imported():
    program = """
import sys
from pipelines import process
for library in ("apache_beam", "nltk"):
    process.import_lightly(library)
print(sorted({"apache_beam", "nltk", "pandas", "scipy", "sklearn"} & set(sys.modules)))
import apache_beam.io.gcp.bigquery, pandas, scipy.stats
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "['apache_beam', 'nltk']\n"
