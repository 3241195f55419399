# shellcheck shell=sh
# Finds the programs that come from the system, and installs those that are missing.

# Debian keeps nginx in /usr/sbin, which only root has on the path.
PATH=$PATH:/usr/sbin

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
is_debian() { grep -qs '^ID=debian' /etc/os-release; }
is_ubuntu() { grep -qs '^ID=ubuntu' /etc/os-release; }

is_installed() {
  case $1 in
    chromium)
      has chromium || has chromium-browser || has google-chrome ||
        [ -d "/Applications/Google Chrome.app" ] || [ -d /Applications/Chromium.app ]
      ;;
    firefox) has firefox-esr || has firefox ;;
    node) has node && has npm ;;
    *) has "$1" ;;
  esac
}

package_tool() {
  for tool in apt-get dnf pacman zypper apk brew; do
    if has $tool; then echo $tool; return; fi
  done
}

# package_for TOOL PROGRAM
package_for() {
  case $1:$2 in
    apt-get:redis-server) echo redis-server ;;
    dnf:redis-server) echo /usr/bin/redis-server ;; # Fedora has it from Valkey.
    *:redis-server) echo redis ;;
    apt-get:chromium) if is_ubuntu; then echo "$2-browser"; else echo "$2"; fi ;;
    brew:chromium) echo google-chrome ;;
    apt-get:firefox) if is_ubuntu; then echo "$2"; else echo "$2-esr"; fi ;;
    apt-get:WebKitWebDriver) echo webkit2gtk-driver ;;
    apt-get:Xvfb | apk:Xvfb) echo xvfb ;;
    dnf:WebKitWebDriver | dnf:Xvfb) echo "/usr/bin/$2" ;;
    dnf:sqlite3 | pacman:sqlite3 | apk:sqlite3 | brew:sqlite3) echo sqlite ;;
    *:systemd-analyze) echo systemd ;;
    brew:node) echo node ;;
    *:node) echo nodejs npm ;;
    *) echo "$2" ;;
  esac
}

# Installs the programs, or names the command that would and returns 1.
install_programs() {
  tool=$(package_tool)
  if [ -z "$tool" ]; then
    say "No known package manager is here (on macOS, install Homebrew). Install by hand: $*"
    return 1
  fi
  sudo=
  if [ "$tool" != brew ] && [ "$(id -u)" != 0 ]; then sudo="sudo "; fi
  case $tool in
    apt-get) install="${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends" ;;
    dnf | zypper) install="$sudo$tool install -y" ;;
    pacman) install="${sudo}pacman -S --needed --noconfirm" ;;
    apk) install="${sudo}apk add" ;;
    brew) install="brew install" ;;
  esac
  for program; do install="$install $(package_for "$tool" "$program")"; done

  # sudo can ask for a password only at a terminal.
  if [ -z "$sudo" ] || { has sudo && { [ -t 0 ] || sudo -n true 2>/dev/null; }; }; then
    say "Running: $install"
    if DEBIAN_FRONTEND=noninteractive sh -c "$install" >&2; then return; fi
  fi
  say "Run this, then try again: $install"
  return 1
}

need_programs() {
  missing=
  for program; do
    is_installed "$program" || missing="$missing $program"
  done
  [ -n "$missing" ] || return 0
  say "Not installed:$missing"
  # shellcheck disable=SC2086 # A list of words.
  install_programs $missing
}

# In two lots, since some systems have no package for the second.
need_test_programs() {
  lacking=0
  need_programs redis-server chromium nginx caddy openssl sqlite3 node || lacking=1
  need_programs firefox WebKitWebDriver Xvfb systemd-analyze || lacking=1
  # It only makes the browser tests quicker.
  if is_debian; then need_programs chromium-headless-shell || say "The tests can do without it."; fi
  return $lacking
}
