#!/bin/sh
# Builds, serves, tests, benchmarks or packages Binlens. Needs only Go.
set -eu
cd "$(dirname "$0")"
unset GOOS GOARCH

command=${1:-build}
[ $# -eq 0 ] || shift

case $command in
build | serve | test | package)
	exec go run ./internal/buildtool "$command" "$@"
	;;
bench)
	go run ./internal/buildtool build
	exec go run ./bench "$@"
	;;
*)
	cat >&2 <<USAGE
usage: ./build.sh [COMMAND]
  build            write the site to dist/ (the default)
  serve [ADDRESS]  build, then serve the site on localhost
  test [ARGS]      build, then run every test, or go test ARGS
  bench [ARGS]     build, then run the benchmarks
  package          write the zip and the single-file page to release/
USAGE
	exit 2
	;;
esac
