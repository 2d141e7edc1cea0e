#!/bin/sh
# Starts the game beside this script with the libraries in lib/. Those in lib/fallback/ are used only
# if the system lacks one, because its graphics and sound drivers may need its own.
self=$(readlink -f "$0")
libraries=${self%/*}/lib
export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
if LD_TRACE_LOADED_OBJECTS=1 "$self.bin" 2>&1 | grep -q 'not found'; then
    LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$libraries/fallback
fi
exec "$self.bin" "$@"
