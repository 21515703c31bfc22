# Sourced by run_local.sh and run_tests.sh: makes .venv, with the versions in requirements.lock.

fail() { echo "$(basename "$0"): $*" >&2; exit 1; }

find_python() {
  local candidate
  for candidate in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
    if "$candidate" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  fail "needs Python 3.11, 3.12 or 3.13, and found $("${PYTHON:-python3}" --version 2>&1 || true). Set PYTHON to one."
}

# set_up_environment ROOT [EXTRAS]: does nothing if .venv already has them.
set_up_environment() {
  local root=$1 extras=${2:-} venv=$1/.venv python stamp
  case "$(uname -s)-$(uname -m)" in
    Linux-x86_64 | Darwin-arm64) ;;
    *) fail "$(uname -s) on $(uname -m) is not supported: tf.Transform has builds only for Linux on x86-64 and macOS on Apple silicon." ;;
  esac
  stamp=$venv/installed-$({ echo "$root"; cat "$root/setup.py" "$root/requirements.lock"; } | cksum | cut -d' ' -f1)
  [ -e "$stamp$extras" ] && return

  if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
    python=$(find_python) || exit 1
    "$python" -m venv --clear "$venv" || fail "could not make $venv. On Debian or Ubuntu, install python3-venv."
  fi
  echo "Installing into $venv. The first time, this takes a few minutes and 3 GB." >&2
  (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --constraint requirements.lock --editable ".$extras") || fail "the installation failed: see above."
  touch "$stamp" "$stamp$extras"
}
