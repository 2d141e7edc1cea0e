#!/bin/sh
# Runs every suite against the builds that `make test` has made, and adds up the results.
build=${1:-build}
log=$build/test.log
passed=0 failed=0
export PWD LUA_CPATH="$build/?.so;;" TUMBLE_BINARY="$build/tumble"

# suite TITLE COMMAND...: the command prints TAP. Dying, or running nothing, is a failure too.
suite() {
    title=$1
    shift
    "$@" >"$log" 2>&1
    status=$?
    good=$(grep -c '^ok ' "$log") bad=$(grep -c '^not ok ' "$log")
    if [ "$bad" = 0 ] && { [ $status != 0 ] || [ "$good" = 0 ]; }; then bad=1; fi
    [ "$bad" = 0 ] || grep -v '^ok ' "$log"
    printf '%4d good, %d bad: %s\n' "$good" "$bad" "$title"
    passed=$((passed + good)) failed=$((failed + bad))
}

busted=tests/support/run_specs.lua
suite "C unit tests" "$build/unit"
suite "specs, with tumble.so in plain LuaJIT" luajit $busted -o TAP tests/api tests/physics tests/host
suite "specs, with the JIT compiler off" luajit -joff $busted -o TAP tests/api tests/physics
for game in tests/kit games/*; do
    [ ! -d "$game/tests" ] || suite "tumble test $game" "$build/tumble" test "$game" -- -o TAP
done
# These write levels beside themselves.
editor_specs() { rm -rf "$build/editor" && cp -r tests/editor "$build/editor" && "$@" test "$build/editor" -- -o TAP; }
suite "the editor's specs" editor_specs "$build/tumble"
suite "the pinned hash, unoptimised" "$build/O0/unit" hash
suite "the pinned hash, from Clang at -O3" "$build/clang/unit" hash

# The sanitizers of older compilers cannot start under newer kernels' address randomisation.
fixed_addresses="setarch $(uname -m) -R"
$fixed_addresses true 2>/dev/null || fixed_addresses=""
suite "threads, under ThreadSanitizer" $fixed_addresses "$build/thread/unit" threads
suite "C unit tests, under ASan and UBSan" $fixed_addresses "$build/address/unit"
export TUMBLE_BINARY="$build/address/tumble"
suite "specs, in the host under ASan and UBSan" $fixed_addresses "$TUMBLE_BINARY" $busted --headless --steps 0 -- \
    -o TAP --exclude-tags=slow,window tests/api tests/physics tests/host
suite "tumble test tests/kit, under ASan and UBSan" $fixed_addresses "$TUMBLE_BINARY" test tests/kit -- -o TAP
suite "the editor's specs, under ASan and UBSan" editor_specs $fixed_addresses "$TUMBLE_BINARY"
export TUMBLE_BINARY="$build/address/faulty"
suite "the API's fuzzer, and failed allocations, under ASan and UBSan" luajit tests/surface/campaign.lua 30000 5

echo "$passed passed, $failed failed"
[ $failed = 0 ]
