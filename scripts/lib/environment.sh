# shellcheck shell=sh
# Keeps .venv and node_modules in step with the files that describe them. Set $root first.

# shellcheck source=scripts/lib/system.sh
. "${root:?}/scripts/lib/system.sh"

venv=$root/.venv

# find_python MODULE: prints the first Python 3.11 or later that has the module.
find_python() {
  for python in python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c "import sys, $1; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

create_venv() {
  if ! python=$(find_python ensurepip); then
    python=$(find_python sys) ||
      fail "Holecard needs Python 3.11 or later, and there is none on the PATH."
    # Debian and Ubuntu ship this part of Python as a package of its own.
    package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
    say "This Python cannot make a virtual environment without $package."
    install_programs "$package" || exit 1
  fi
  say "Making a virtual environment in $venv"
  rm -rf "$venv"
  "$python" -m venv "$venv" >&2 || fail "Could not make $venv: see above."
}

venv_is_usable() {
  # One that was moved or copied still runs, but its programs belong to the old place.
  grep -qsF "$venv/bin/python" "$venv/bin/pip" &&
    "$venv/bin/python" -c 'import sys, pip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

# need_venv EXTRAS. The stamp is written last, so an install that was cut short runs again.
need_venv() {
  extras=$1
  stamp=$venv/holecard-installed
  wanted="$(cksum <"$root/pyproject.toml") for $root"
  venv_is_usable || create_venv
  case $(cat "$stamp" 2>/dev/null) in
    "$wanted$extras" | "${wanted}[dev]") return ;;
  esac
  say "Installing Holecard$extras and what it needs. This happens once."
  rm -f "$stamp"
  (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --editable ".$extras" >&2) || fail "The install failed: see above, then run this again."
  printf '%s\n' "$wanted$extras" >"$stamp"
}

need_node_modules() {
  stamp=$root/node_modules/.holecard-installed
  wanted=$(cat "$root/package.json" "$root/package-lock.json" | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  if ! node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null; then
    say "The browser's checks and the benchmark need Node.js 20 or later on the PATH."
    return 1
  fi
  say "Installing the browser's checkers in $root/node_modules"
  (cd "$root" && npm ci --ignore-scripts >&2) && printf '%s\n' "$wanted" >"$stamp"
}

# Debian has no package of Firefox's driver. The tests look for it on the PATH and in .venv/bin.
need_geckodriver() {
  if has geckodriver || [ -x "$venv/bin/geckodriver" ]; then return; fi
  if ! has micromamba; then
    say "The Firefox tests need geckodriver. Put it on the PATH (download it from Mozilla, or"
    say "run: cargo install geckodriver), or install micromamba and run this again."
    return 1
  fi
  say "Installing geckodriver from conda-forge in $venv"
  micromamba create --quiet --yes --prefix "$venv/geckodriver" --channel conda-forge geckodriver >&2 &&
    ln -sf ../geckodriver/bin/geckodriver "$venv/bin/geckodriver"
}

# Only from 1.27.3 can nginx both hash over its upstream and look that up again. Debian 12's is older.
need_recent_nginx() {
  version=$(PATH=$venv/nginx/sbin:$PATH:/usr/sbin nginx -v 2>&1 | sed -n 's|.*nginx/||p')
  [ "$(printf '1.27.3\n%s\n' "$version" | sort -V | head -n 1)" != 1.27.3 ] || return 0
  if ! has micromamba; then
    say "The proxy's tests need nginx 1.27.3 or later. Put it on the PATH, or install micromamba"
    say "and run this again."
    return 1
  fi
  say "Installing nginx from conda-forge in $venv"
  micromamba create --quiet --yes --prefix "$venv/nginx" --channel conda-forge 'nginx>=1.27.3' >&2
}
