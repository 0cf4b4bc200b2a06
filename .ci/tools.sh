#!/usr/bin/env bash
# Puts what the monitoring tests need into .ci/tools/monitoring. Needs Debian 12, an earlier `apt-get update`, and npm.
# The packages are unpacked and not installed, since installing them would start servers that listen on every address.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
tools=$root/.ci/tools/monitoring
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$tools" "$scratch/lists/partial"
cd "$scratch"

apt-get -qq download nginx

# Debian 13 has Compose 2 and the Prometheus release that deploy/compose.yaml pins. Both are Go, and run on Debian 12.
# shellcheck disable=SC2016 # The field is apt's to expand.
apt-get indextargets --format 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) trixie main' \
    'Origin: Debian' 'Codename: bookworm' | sort -u >trixie.list
cat >apt.conf <<CONF
Dir::Etc { SourceList "$scratch/trixie.list"; SourceParts "/dev/null"; };
Dir::State { Lists "$scratch/lists"; Status "/dev/null"; };
Dir::Cache "$scratch";
CONF
apt-get -qq -c apt.conf update
apt-get -qq -c apt.conf download prometheus promtool docker-compose
find . -maxdepth 1 -name '*.deb' -print0 | xargs -0 -I{} dpkg-deb -x {} "$tools"

cp "$root"/tests/engine/monitoring/schema/package{,-lock}.json "$tools"
npm ci --prefix "$tools" --ignore-scripts --no-audit --no-fund --loglevel=error
