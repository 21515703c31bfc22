# Sourced by run_local.sh and run_tests.sh: makes .venv, with the versions in requirements.lock.

# uv compiles nothing, and imports take three times as long unless Python keeps what it compiles.
unset PYTHONDONTWRITEBYTECODE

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

  if ! "$venv/bin/uv" --version >/dev/null 2>&1; then
    python=$(find_python) || exit 1
    echo "Making $venv, with uv to install into it." >&2
    "$python" -m venv "$venv" || fail "could not make $venv. On Debian or Ubuntu, install python3-venv."
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
      --constraint "$root/requirements.lock" uv || fail "uv could not be installed: see above."
  fi
  echo "Installing Beam, TensorFlow and the rest. The first time, that is 3 GB and about a minute." >&2
  (cd "$root" && install_with_uv "$venv" "$venv" --editable ".$extras") ||
    fail "the installation failed: see above."
  touch "$stamp" "$stamp$extras"
}

# install_with_uv VENV TARGET REQUIREMENT...: VENV's uv installs into TARGET, from pip's index.
install_with_uv() {
  local venv=$1 target=$2 index
  index=${PIP_INDEX_URL:-$("$venv/bin/python" -m pip config get global.index-url 2>/dev/null || true)}
  # Its list of every package is left out. What it says of downloads is kept.
  "$venv/bin/uv" pip install --system-certs ${index:+--default-index "$index"} --python "$target" \
    --constraint "$(dirname "$venv")/requirements.lock" "${@:3}" 2>&1 | { grep -v '^ [-+~] ' || true; } >&2
}
