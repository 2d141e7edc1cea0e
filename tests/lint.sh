#!/bin/sh
# The linters, the type checker and the rules of layering: lint.sh C_FLAGS...
set -u
status=0
fail() { echo "lint: $1" >&2; status=1; }

c_files=$(find runtime bindings tests -name '*.[ch]' | sort)
clang-format --dry-run --Werror $c_files || fail "run make format"

# forbid PATTERN FOLDER...: nothing in the folders may include a header that matches.
forbid() {
    pattern=$1
    shift
    ! grep -rnE "^#include [<\"]($pattern)" "$@" || fail "that include points the wrong way"
}
forbid 'lua|lauxlib|support/|host/' runtime
forbid 'cJSON' bindings $(ls -d runtime/* | grep -v runtime/level)
forbid 'physfs' bindings $(ls -d runtime/* | grep -v runtime/mods)
forbid 'SDL|mods/|input/|render/|platform/|app/|host/' runtime/core runtime/physics runtime/level runtime/files bindings/support bindings/*.[ch]
forbid 'audio/' runtime/core runtime/physics runtime/level runtime/files bindings/support bindings/*.[ch]
forbid 'app/' runtime/platform runtime/mods runtime/render runtime/audio runtime/input
forbid 'platform/' runtime/app runtime/mods runtime/render runtime/audio runtime/input
for folder in mods render audio input; do
    forbid "$folder/" $(ls -d runtime/mods runtime/render runtime/audio runtime/input | grep -v $folder)
done
forbid 'level/|files/' runtime/core runtime/physics
forbid 'files/' runtime/level
forbid 'physics/' runtime/core
forbid 'physics/(body|constraint|composite|engine|object|events)' runtime/physics/sim runtime/physics/shape
forbid 'physics/sim/' runtime/physics/shape
forbid 'physics/sim/internal' runtime/physics/*.[ch] bindings

luacheck --quiet . || fail "luacheck"

# The analyser's default budget for a function is three times this, and takes minutes more.
budget="-Xclang -analyzer-config -Xclang max-nodes=75000"
echo "$c_files" | grep '\.c$' | xargs -P "$(nproc)" -I{} clang-tidy --quiet {} -- "$@" $budget 2>&1 |
    grep -vE '^[0-9]+ warnings? generated' && fail "clang-tidy"

if ! command -v lua-language-server >/dev/null; then
    fail "lua-language-server is not on PATH; docs/contributing.md says where to get it"
    exit 1
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# check_types FOLDER NAME
check_types() {
    lua-language-server --check "$1" --checklevel=Warning --logpath="$scratch" >"$scratch/out" ||
        { cat "$scratch/out"; fail "lua-language-server, in $2"; }
}
check_types . scripts

# A game is a workspace of its own, with the settings and definitions that `tumble new` gives it.
luajit scripts/api/generate.lua definitions >"$scratch/tumble.lua"
for game in scripts/templates games/*; do
    copy=$scratch/$(basename "$game")
    cp -r "$game" "$copy" && cp scripts/templates/.luarc.json "$copy"
    [ "$game" = scripts/templates ] || rm -rf "$copy/tests"
    mkdir -p "$copy/.tumble/types" && cp "$scratch/tumble.lua" "$copy/.tumble/types"
    check_types "$copy" "$game"
done
exit $status
