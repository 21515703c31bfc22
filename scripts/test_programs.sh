# Sourced by run_tests.sh: the programs that some tests need. A test skips if its own is missing.

set_up_tests() {
  set_up_environment "$PWD" '[dev,minilm,s3]'
  export PATH=$PWD/.venv/bin:$PWD/.venv/programs/bin:$PATH
  install_test_programs
  fetch_test_models
}

install_test_programs() {
  local packages=()
  command -v chromium >/dev/null || packages+=(chromium)
  command -v ip >/dev/null || packages+=(iproute2)
  perl -MXML::Parser -e 1 2>/dev/null || packages+=(libxml-parser-perl)
  if [ ${#packages[@]} -gt 0 ]; then
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
      apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}" >/dev/null
    else
      echo "Some tests will skip. For them, install: ${packages[*]}" >&2
    fi
  fi
  if ! command -v weed >/dev/null && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$PWD/.venv/programs" --channel conda-forge seaweedfs
  fi
}

# Puts MiniLM in the Hugging Face cache, as the tests download nothing themselves.
fetch_test_models() {
  python - <<'END' || echo "Some tests will skip, since MiniLM could not be downloaded." >&2
from cqa_models.encoders import minilm
from cqa_models.salience.base_model import MiniLm

MiniLm.published()
MiniLm.published("sentence-transformers/all-MiniLM-L6-v2")  # The base of earlier fits.
for file in ("onnx/model.onnx", "tokenizer.json"):
    minilm.fetched(minilm.DEFAULT_MODEL, file)
END
}

# Puts Beam's Flink job server in .venv/flink, unless FLINK_JOB_SERVER_JAR names one.
fetch_flink_job_server() {
  [ -z "${FLINK_JOB_SERVER_JAR:-}" ] || return 0
  command -v mvn >/dev/null || fail "the Flink tests need Java and Maven, or FLINK_JOB_SERVER_JAR."
  mvn --batch-mode --quiet --file deploy/flink/pom.xml dependency:copy-dependencies \
    -DoutputDirectory="$PWD/.venv/flink"
}

# Runs a command in a network namespace of its own.
with_loopback_only() {
  unshare --net --map-root-user sh -c 'ip link set lo up && exec "$@"' sh "$@"
}
