#!/usr/bin/env bash
# Spreads one puzzle's count or list over many processes or machines. See docs/scaling.md.
#
#   shards.sh plan count|list PUZZLE N DIR   Record a job of N shards in DIR
#   shards.sh run DIR [PARALLEL OPTION...]   Run the unfinished shards under GNU parallel
#   shards.sh one DIR K                      Run shard K here, for another scheduler
#   shards.sh join DIR                       Print the sum, or the lists in order
#
# A shard is written under a name of its own, and becomes DIR/K.out only when it is whole. That file
# counts only if its body is sound and its last line names the job, the shard and the version. So a
# killed, damaged, missing or foreign shard is refused, never added in. CELLDANCE names the program,
# if it is not on the PATH.
set -euo pipefail

program=${CELLDANCE:-celldance}

fail() {
    echo "shards.sh: $*" >&2
    exit 2
}

load() {
    dir=$1
    [[ -f $dir/job ]] || fail "$dir holds no job; make one with: shards.sh plan"
    # A variant's rules stand on a second line.
    local rules
    read -r mode puzzle shards version <"$dir/job"
    rules=$(sed 1d "$dir/job")
    puzzle+=${rules:+ $rules}
    # The length of each slice of a list follows from this.
    [[ $mode == count ]] || solutions=$("$program" count --quiet - <<<"$puzzle")
}

# This runs on the worker, which needs only bash, perl (for GNU parallel) and celldance.
work() {
    local program=$1 mode=$2 puzzle=$3 shard=$4 status=0
    # Whatever a login script has printed, even half a line, stays above this mark.
    printf '\n# begin\n'
    "$program" "$mode" --quiet --shard "$shard" - <<<"$puzzle" || status=$?
    # Status 1 only says that the puzzle has no solution.
    [ "$status" -le 1 ] || return "$status"
    echo "# $mode $puzzle $shard $("$program" --version | cut -d ' ' -f 2)"
}

# What `work` printed, without what came before and after it.
trim() {
    LC_ALL=C sed -n '/^# begin$/,/^# [cl]/{/^# begin$/!p;}'
}

# Whether FILE is the whole of shard K. A list's shards are the same in every version, but a count's
# add up only within one.
is_whole() {
    local file=$1 k=$2 last lines
    [[ -f $file ]] || return
    local name="# $mode $puzzle $k/$shards"
    last=$(tail -n 1 "$file" | tr -d '\0')
    [[ $last == "$name $version" || $mode == list && $last == "$name "[0-9]* ]] || return
    if [[ $mode == count ]]; then
        has_body "$file" 1 '[0-9]+'
    else
        lines=$(perl -Mbigint -e '($all, $k, $n) = map { 0 + $_ } @ARGV;
            print $all * $k / $n - $all * ($k - 1) / $n' "$solutions" "$k" "$shards")
        has_body "$file" "$lines" '[1-9]{81}' && sed '$d' "$file" | LC_ALL=C sort -cu 2>/dev/null
    fi
}

# Whether FILE has, above its last line, just so many LINES, each of this FORM.
has_body() {
    (($(wc -l <"$1") == $2 + 1 && $(LC_ALL=C grep -acxE "$3" "$1") == $2))
}

# Makes standard input the file of shard K, if it is whole. Renaming is atomic, so two tasks may
# well run one shard.
store() {
    local part
    part=$(mktemp "$dir/$1.part.XXXXXX")
    if trim >"$part" && is_whole "$part" "$1"; then
        chmod '=rw' "$part" && mv -f "$part" "$dir/$1.out"
    else
        rm -f "$part"
        return 1
    fi
}

# Stores the shards that GNU parallel has brought in, in this run or in one that was killed.
collect() {
    local file k
    for file in "$dir"/incoming.*/*.out; do
        k=$(basename "$file" .out)
        if [[ -f $file ]] && store "$k" <"$file"; then
            rm -f "$file"
        fi
    done
}

installed_version() {
    "$program" --version | cut -d ' ' -f 2
}

unfinished() {
    for k in $(seq "$shards"); do
        is_whole "$dir/$k.out" "$k" || echo "$k"
    done
}

plan() {
    [[ $# == 4 && $1 =~ ^(count|list)$ && $3 =~ ^[1-9][0-9]{0,6}$ ]] ||
        fail "usage: shards.sh plan count|list PUZZLE N DIR, with N under ten million"
    local line cells rules job
    line=$("$program" convert --format line -- "$2")
    [[ -n $line && $line != *$'\n'* ]] || fail "$2 must hold exactly one puzzle"
    read -r cells rules <<<"$line"
    job="$1 $cells $3"
    if [[ -e $4/job ]]; then
        [[ $(<"$4/job") == "$job "* && $(sed 1d "$4/job") == "$rules" ]] ||
            fail "$4 already holds another job"
        return
    fi
    mkdir -p -- "$4"
    printf '%s\n' "$job $(installed_version)" ${rules:+"$rules"} >"$4/job"
}

run() {
    load "$1"
    shift
    # Resuming goes by the shards' own files, which also notices one that was lost or cut short
    # after the job log had called it done.
    export -f work
    collect
    incoming=$(mktemp -d "$dir/incoming.XXXXXX")
    trap 'collect; rm -rf "$incoming"' EXIT
    unfinished | PARALLEL_SHELL=bash parallel --env work --retries 3 --joblog "+$dir/joblog" \
        --results "$incoming/{}.out" --no-run-if-empty "$@" \
        "work $(printf %q "$program") $mode $(printf %q "$puzzle") {}/$shards" >/dev/null || true
    collect
    check
}

one() {
    load "$1"
    [[ $2 =~ ^[1-9][0-9]{0,6}$ && $2 -le $shards ]] || fail "$dir has shards 1 to $shards, not $2"
    is_whole "$dir/$2.out" "$2" && return
    [[ $mode == list || $(installed_version) == "$version" ]] ||
        fail "$dir is a count begun with celldance $version; set CELLDANCE to that version to finish it"
    work "$program" "$mode" "$puzzle" "$2/$shards" | store "$2" || fail "shard $2 of $shards did not finish"
}

check() {
    local missing
    missing=$(unfinished | paste -s -d ' ' -)
    [[ -z $missing ]] || fail "missing, cut short, damaged or not from celldance $version: shard $missing of $shards"
}

join() {
    load "$1"
    collect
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
