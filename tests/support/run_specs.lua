-- Runs busted, under plain LuaJIT or as a game: `tumble tests/support/run_specs.lua -- ARGUMENTS`.
local host = rawget(_G, "tumble")
if host then rawset(_G, "arg", { [0] = "busted", unpack(host.args) }) end
require("busted.runner")({ standalone = false })
