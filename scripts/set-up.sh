# Shared by scripts/play, scripts/test and .ci/run: installs what is missing, and says so first.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The speech libraries have no wheels for a later Python on macOS 13, or on an Intel Mac.
[ "$(uname)" != Darwin ] || export UV_PYTHON="${UV_PYTHON:->=3.11,<3.14}"

say() { echo "set-up: $*" >&2; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# Installs those of the named Debian packages that are missing. It never removes one to make room.
debian_packages() {
  local package missing=()
  for package in "$@"; do
    dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "installing the system packages ${missing[*]}"
  as_root apt-get update -qq >&2 </dev/null || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove --no-install-recommends \
    "${missing[@]}" >&2 </dev/null
}

# On macOS and Windows, PortAudio comes in its wheel and the system has a voice.
sound_packages() {
  if command -v apt-get >/dev/null; then
    debian_packages libportaudio2 libasound2-plugins libatomic1 espeak-ng
  elif command -v dnf >/dev/null && ! rpm -q portaudio espeak-ng >/dev/null; then
    say "installing the system packages portaudio espeak-ng"
    as_root dnf install -y -q portaudio espeak-ng >&2
  elif command -v pacman >/dev/null && ! pacman -Q portaudio espeak-ng >/dev/null 2>&1; then
    say "installing the system packages portaudio espeak-ng"
    as_root pacman -S --needed --noconfirm portaudio espeak-ng >&2
  fi
}

# Leaves a working `uv` on the PATH.
find_uv() {
  PATH="$PATH:$root/.tools/bin"
  uv --version >/dev/null 2>&1 && return
  if ! python3 -c 'import ensurepip' 2>/dev/null && command -v apt-get >/dev/null; then
    debian_packages python3 python3-venv ca-certificates
  fi
  say "installing uv into $root/.tools"
  python3 -m venv "$root/.tools"
  "$root/.tools/bin/pip" install --quiet uv >&2
  PATH="$root/.tools/bin:$PATH"
  hash -r
}

# Installs the locked Python packages into .venv. Once they are there, it needs no network.
python_packages() {
  find_uv
  if ! uv sync --project "$root" --frozen --inexact --offline --check "$@" >/dev/null 2>&1; then
    say "installing the Python packages of uv.lock into $root/.venv"
    uv sync --project "$root" --frozen --inexact --compile-bytecode --quiet "$@"
    "$root/.venv/bin/python" -m compileall -q "$root/voicegame"
  fi
}
