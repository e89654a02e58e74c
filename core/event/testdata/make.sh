#!/bin/sh
# Makes a fixture with a real server: the logs of common.sql and the vendor's
# own statements, and the server's SHOW BINLOG EVENTS for them.
#
#   ./make.sh mysql-8.4 /path/to/mysqld
#   ./make.sh mariadb-10.11 mariadbd
set -eu
name=$1 server=$2
work=$(mktemp -d)
options="--no-defaults --user=$(id -un) --datadir=$work/data"
client() { mariadb --no-defaults --socket="$work/socket" --user=root --skip-ssl "$@"; }

case $name in
mysql*)
	"$server" $options --initialize-insecure
	options="$options --gtid-mode=ON --enforce-gtid-consistency --mysqlx=OFF --performance-schema=OFF"
	;;
*) mariadb-install-db $options --auth-root-authentication-method=normal ;;
esac
"$server" $options --socket="$work/socket" --skip-networking --secure-file-priv="$work" --server-id=1 \
	--log-bin=binlog --binlog-format=ROW --read-buffer-size=8192 &
pid=$!
trap 'kill $pid; wait; rm -r "$work"' EXIT
until client -e 'DO 0' 2>/dev/null; do
	kill -0 $pid
	sleep 1
done

cat common.sql "${name%%-*}.sql" | client --force
mkdir -p "$name"
for log in $(client -N -e 'SHOW BINARY LOGS' | cut -f1); do
	client --default-character-set=utf8mb4 -e "SHOW BINLOG EVENTS IN '$log'"
	cp "$work/data/$log" "$name"
done | sed '1!{/^Log_name/d;}' >"$name/events.tsv"
