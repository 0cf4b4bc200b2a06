#!/usr/bin/env bash
# Builds the companion app, or checks the APK that ships against its source. See docs/companion.md.
set -euo pipefail

usage="usage: $0 build [APK] | check [APK]"
here=$(cd "$(dirname "$0")" && pwd)
apk=$(realpath -m "${2:-$here/../ghostei_injector/companion.apk}")
tools=$here/tools
android_jar=$tools/usr/share/java/com.android.android-23.jar
dx_jar=$tools/usr/share/java/com.android.dx.jar
framework=/usr/share/android-framework-res/framework-res.apk

fail() {
  echo "build.sh: $1" >&2
  exit "${2:-1}"
}

require_packages() {
  local needed="openjdk-17-jdk-headless aapt apksigner zipalign android-framework-res unzip dexdump" tool
  for tool in javac keytool aapt apksigner zipalign unzip dexdump; do
    command -v "$tool" >/dev/null || fail "$tool is missing; apt-get install $needed" 2
  done
  [ -f "$framework" ] || fail "$framework is missing; apt-get install $needed" 2
}

# Debian 12 has no android.jar and no dexer, and Debian 11 has both. They come, with their signatures checked, from the
# mirror that apt already uses. Nothing is installed, and apt's own state is left alone.
fetch_tools() (
  [ -f "$android_jar" ] && [ -f "$dx_jar" ] && return
  # shellcheck disable=SC2016 # The field is apt's to expand.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)
  [ -n "$mirror" ] || fail "apt knows no Debian 12 mirror; run apt-get update on Debian 12" 2
  mkdir -p "$work"/apt/{lists/partial,cache,parts} "$tools"
  cd "$work/apt"
  : >status
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bullseye main" >sources.list
  options=(-qq -o "Dir::Etc::sourcelist=$PWD/sources.list" -o "Dir::Etc::sourceparts=$PWD/parts"
    -o "Dir::State::lists=$PWD/lists" -o "Dir::State::status=$PWD/status" -o "Dir::Cache=$PWD/cache")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" download dalvik-exchange libandroid-23-java
  for package in ./*.deb; do dpkg-deb -x "$package" "$tools"; done
)

# Leaves $work/unsigned.apk.
compile() (
  cd "$work"
  mkdir classes
  javac -source 8 -target 8 -encoding UTF-8 -Xlint:all,-options -Werror -bootclasspath "$android_jar" -d classes \
    "$here"/src/dev/ghostei/companion/*.java
  java -cp "$dx_jar" com.android.dx.command.Main --dex --min-sdk-version=26 --output=classes.dex classes
  # Android 11 and later refuse a resource table that is compressed or unaligned.
  aapt package -0 arsc -M "$here/AndroidManifest.xml" -S "$here/res" -I "$framework" -F unaligned.apk
  aapt add unaligned.apk classes.dex >/dev/null
  zipalign -p 4 unaligned.apk unsigned.apk
)

sign() {
  local keystore=${COMPANION_KEYSTORE:-$work/throwaway.p12}
  export COMPANION_KEYSTORE_PASSWORD=${COMPANION_KEYSTORE_PASSWORD:-companion}
  if [ ! -f "$keystore" ]; then
    [ -z "${COMPANION_KEYSTORE:-}" ] || fail "COMPANION_KEYSTORE names $keystore, which is not a file" 2
    keytool -genkeypair -keystore "$keystore" -storepass:env COMPANION_KEYSTORE_PASSWORD \
      -alias companion -keyalg RSA -keysize 2048 -validity 10000 -dname CN=ghostei-companion
  fi
  # Android 8 needs no JAR signature, and without one the signed APK has the same entries as the unsigned.
  apksigner sign --ks "$keystore" --ks-pass env:COMPANION_KEYSTORE_PASSWORD \
    --v1-signing-enabled false --v4-signing-enabled false --out "$apk" "$work/unsigned.apk"
}

# Prints a line for each component of the APK: its kind, name, whether it is exported, and its permission.
components() {
  aapt dump xmltree "$apk" AndroidManifest.xml | awk -F'"' '
    function emit() { if (kind ~ /^(activity|activity-alias|provider|receiver|service)$/) print kind, name, open, guard }
    /^ *E: / { emit(); split($0, words, " "); kind = words[2]; name = ""; open = "exported"; guard = "unguarded" }
    /A: android:name\(/ { name = $2 }
    /A: android:exported\(.*\)0x0$/ { open = "private" }
    /A: android:permission\(/ { guard = $2 }
    END { emit() }'
}

verify() {
  [ -f "$apk" ] || fail "$apk is not a file" 2
  apksigner verify "$apk" || fail "the signature of $apk does not verify"
  zipalign -c -p 4 "$apk" || fail "$apk is not aligned"
  # Android's own verifier of a dex file's structure.
  unzip -p "$apk" classes.dex >"$work/shipped.dex"
  dexdump -c "$work/shipped.dex" >/dev/null || fail "the code in $apk fails Android's verifier"
  local exported
  exported=$(components | awk '$3 == "exported"')
  [ "$exported" = "receiver .InjectReceiver exported android.permission.DUMP" ] ||
    fail "$apk must export its receiver alone, behind android.permission.DUMP, but has: ${exported:-nothing}"
}

compare() {
  local entry
  diff <(unzip -Z1 "$work/unsigned.apk" | sort) <(unzip -Z1 "$apk" | sort) >&2 ||
    fail "$apk holds other files than its source builds; run $0 build"
  for entry in $(unzip -Z1 "$work/unsigned.apk"); do
    cmp -s <(unzip -p "$work/unsigned.apk" "$entry") <(unzip -p "$apk" "$entry") ||
      fail "$entry in $apk is not what its source builds; run $0 build"
  done
}

[[ $# -le 2 && ${1:-} =~ ^(build|check)$ ]] || fail "$usage" 2
require_packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fetch_tools
compile
if [ "$1" = build ]; then sign; fi
verify
compare
echo "$apk is signed, guards its receiver and matches its source"
