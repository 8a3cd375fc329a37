#!/bin/sh
# From an empty store to a private community with an admin, a member, an agent and an outsider.
# It runs in an empty folder, with the commands on PATH and the server's settings in the
# environment. FIRST and SECOND are the URLs of running servers, and may be the same.
set -eux

as() { who=$1 && shift && buzz-media "$@" --key-file "$who.key"; }
# What another server has cached may be 5 s old. This is patient, so that a slow machine passes.
eventually() { for _ in $(seq 120); do "$@" && return; sleep 0.5; done; false; }
opens() { [ "$(curl -s -o /dev/null -w '%{http_code}' "$2")" = "$1" ]; }
refused() { code=$1 && shift && "$@" --json | grep -q "\"code\":\"$code\""; }
at_second() { echo "$SECOND/media/${1#*/media/}"; }

for who in admin member agent outsider; do openssl rand -hex 32 >"$who.key"; done
member=$(as member whoami | head -n 1)
echo 'Plans for the quarter' >'Отчёт Q3.txt'
echo 'a,b' >table.csv

buzz-media-server members add "$(as admin whoami | head -n 1)" --name Admin --role admin
buzz-media-server members add "$member" --name Member --role member
for server in "$FIRST" "$SECOND"; do eventually opens 401 "$server/$(openssl rand -hex 32)"; done

: A member uploads. The admin can read it, and an outsider cannot.
report=$(as member upload 'Отчёт Q3.txt' --server "$FIRST")
photo=$(as member upload "$PHOTO" --server "$SECOND")
as member list --server "$SECOND" | grep -F 'Отчёт Q3.txt'
as admin get "$(at_second "$report")" --out - | cmp - 'Отчёт Q3.txt'
opens 401 "$report"
refused not_a_member as outsider get "$photo"

: The outsider opens a link, with its name and by ranges.
link=$(as member share "$report" --for 7d --server "$FIRST")
curl -sf -D headers "$(at_second "$link")" | cmp - 'Отчёт Q3.txt'
grep -F "filename*=UTF-8''%D0%9E%D1%82%D1%87%D1%91%D1%82%20Q3.txt" headers
[ "$(curl -sf -r 0-4 "$link")" = Plans ]
as member unshare "$link" --server "$FIRST"
eventually opens 404 "$(at_second "$link")"

: An agent acts for the member.
refused not_a_member as agent upload table.csv --server "$SECOND"
tag=$(as member auth-tag "$(as agent whoami | head -n 1)")
as_agent() { (export BUZZ_AUTH_TAG="$tag" && as agent "$@"); }
table=$(as_agent upload table.csv --server "$SECOND")
link=$(as_agent share "$table" --server "$FIRST")
opens 200 "$(at_second "$link")"
buzz-media-server usage | grep -F Member

: A report reaches the operator.
as admin report "$photo" --type spam
buzz-media-server reports | grep -F spam

: The member is removed, and the agent and its link go too. Each can still fetch and delete their own.
buzz-media-server members remove "$member"
eventually opens 404 "$(at_second "$link")"
eventually refused not_a_member as_agent get "$(at_second "$photo")" --out "$(mktemp -d -p .)/"
refused not_a_member as_agent upload table.csv --server "$SECOND"
as_agent get "$(at_second "$table")" --out - | cmp - table.csv
as member delete "$(at_second "$report")"
