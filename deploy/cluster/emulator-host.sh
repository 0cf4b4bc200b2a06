#!/usr/bin/env bash
# Gives this user the paper's AVD with its golden snapshot. Needs ANDROID_HOME, with the SDK's command-line tools in it.
set -euo pipefail

apks=${1:?usage: emulator-host.sh FOLDER_OF_APKS [AVD_NAME]}
avd=${2:-Pixel_7_API_34}
case $(uname -m) in arm64 | aarch64) abi=arm64-v8a ;; *) abi=x86_64 ;; esac
image="system-images;android-34;google_apis;$abi"
tools=${ANDROID_HOME:?set it to the folder of the Android SDK}/cmdline-tools/latest/bin

"$tools/sdkmanager" emulator platform-tools "$image"
if ! "$tools/avdmanager" list avd --compact | grep -qxF -- "$avd"; then
    "$tools/avdmanager" create avd --name "$avd" --device pixel_7 --package "$image"
fi
"$(dirname "$0")/../../.venv/bin/ghostei-engine" prepare --avd "$avd" --apks "$apks"
