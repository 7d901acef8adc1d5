#!/usr/bin/env bash
# Spreads one puzzle's count or list over many processes or machines. See docs/scaling.md.
#
#   shards.sh plan count|list PUZZLE N DIR   Record a job of N shards in DIR
#   shards.sh run DIR [PARALLEL OPTION...]   Run the unfinished shards under GNU parallel
#   shards.sh one DIR K                      Run shard K here, for another scheduler
#   shards.sh join DIR                       Print the sum, or the lists in order
#
# A shard's file counts only if it ends in the line that names the job, the shard and the version,
# and that line is written only after celldance has finished. So a killed, missing or foreign shard
# is refused, never added in. CELLDANCE names the program, if it is not on the PATH.
set -euo pipefail

program=${CELLDANCE:-celldance}

fail() {
    echo "shards.sh: $*" >&2
    exit 2
}

load() {
    dir=$1
    [[ -f $dir/job ]] || fail "$dir holds no job; make one with: shards.sh plan"
    read -r mode puzzle shards version <"$dir/job"
}

# This runs on the worker, which needs only bash, perl (for GNU parallel) and celldance.
work() {
    local program=$1 mode=$2 puzzle=$3 shard=$4 status=0
    "$program" "$mode" --quiet --shard "$shard" - <<<"$puzzle" || status=$?
    # Status 1 only says that the puzzle has no solution.
    [ "$status" -le 1 ] || return "$status"
    echo "# $mode $puzzle $shard $("$program" --version | cut -d ' ' -f 2)"
}

# A list's shards are the same in every version, but a count's add up only within one.
is_finished() {
    [[ -f $dir/$1.out ]] || return
    local last name="# $mode $puzzle $1/$shards"
    last=$(tail -n 1 "$dir/$1.out")
    [[ $last == "$name $version" || $mode == list && $last == "$name "[0-9]* ]]
}

installed_version() {
    "$program" --version | cut -d ' ' -f 2
}

unfinished() {
    for k in $(seq "$shards"); do
        is_finished "$k" || echo "$k"
    done
}

plan() {
    [[ $# == 4 && $1 =~ ^(count|list)$ && $3 =~ ^[1-9][0-9]{0,6}$ ]] ||
        fail "usage: shards.sh plan count|list PUZZLE N DIR, with N under ten million"
    local puzzle job
    puzzle=$("$program" convert --format line -- "$2")
    [[ $puzzle =~ ^[.1-9]+$ ]] || fail "$2 must hold exactly one puzzle"
    job="$1 $puzzle $3"
    if [[ -e $4/job ]]; then
        [[ $(<"$4/job") == "$job "* ]] || fail "$4 already holds another job"
        return
    fi
    mkdir -p -- "$4"
    echo "$job $(installed_version)" >"$4/job"
}

run() {
    load "$1"
    shift
    # Resuming goes by the shards' own files, which also notices one that was lost or cut short
    # after the job log had called it done.
    export -f work
    unfinished | PARALLEL_SHELL=bash parallel --env work --retries 3 --joblog "+$dir/joblog" \
        --results "$dir/{}.out" --no-run-if-empty "$@" \
        "work $(printf %q "$program") $mode $puzzle {}/$shards" >/dev/null || true
    check
}

one() {
    load "$1"
    is_finished "$2" && return
    [[ $mode == list || $(installed_version) == "$version" ]] ||
        fail "$dir is a count begun with celldance $version; set CELLDANCE to that version to finish it"
    work "$program" "$mode" "$puzzle" "$2/$shards" >"$dir/$2.out"
}

check() {
    local missing
    missing=$(unfinished | paste -s -d ' ' -)
    [[ -z $missing ]] || fail "missing, cut short or not from celldance $version: shard $missing of $shards"
}

join() {
    load "$1"
    check
    for k in $(seq "$shards"); do
        sed '$d' "$dir/$k.out"
    done | if [[ $mode == count ]]; then
        perl -Mbigint -lne '$sum += Math::BigInt->new($_); END { print $sum }'
    else
        cat
    fi
}

case "${1:-} $#" in
plan\ * | run\ [2-9] | run\ ?? | "one 3" | "join 2") "$@" ;;
*) fail "usage: shards.sh plan count|list PUZZLE N DIR | run DIR [OPTION...] | one DIR K | join DIR" ;;
esac
