# Sourced by run_tests.sh: the programs that some tests need. A test skips if its own is missing.

install_test_programs() {
  local packages=()
  command -v chromium >/dev/null || packages+=(chromium)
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

# Sets FLINK_JOB_SERVER_JAR, unless it is set, to the job server that matches the installed Beam.
fetch_flink_job_server() {
  [ -z "${FLINK_JOB_SERVER_JAR:-}" ] || return 0
  local artifact=beam-runners-flink-1.20-job-server version jar
  version=$(python -c 'import importlib.metadata as m; print(m.version("apache-beam"))')
  jar=$PWD/.venv/jars/$artifact-$version.jar
  if [ -e "$jar" ] || mvn --batch-mode --quiet dependency:copy -DoutputDirectory="$(dirname "$jar")" \
    -Dartifact="org.apache.beam:$artifact:$version" >.venv/maven.log 2>&1; then
    export FLINK_JOB_SERVER_JAR=$jar
  else
    echo "Maven could not get $artifact $version (see .venv/maven.log), so Flink itself is not tested." >&2
  fi
}
