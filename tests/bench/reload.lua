-- From a save to the frame that shows it, and what the tools cost meanwhile, in a window.
local M = require("tests.bench.measure")

local CASES = {
  { "Lua, 100 bodies", "lua 100" },
  { "Lua, 10,000 bodies with script fields", "lua 10000" },
  { "A level of 100 bodies", "level 100" },
  { "A level of 10,000 bodies", "level 10000" },
  { "An image", "image 100" },
}

return function()
  local display, close = M.display()
  local function run(flags, arguments)
    local folder = M.build .. "/reload"
    local copy = ("rm -rf %s && cp -r tests/bench/reload %s"):format(folder, folder)
    return M.output(("%s && %s %s/tumble %s %s -- %s"):format(copy, display, M.build, folder, flags, arguments))
  end
  M.heading("From a save to its frame", "Median ms", "Worst of 20", "Processor ms")
  for _, case in ipairs(CASES) do
    local median, worst, work = run("", case[2]):match("(%S+)%s+(%S+)%s+(%S+)")
    M.row(case[1], tonumber(median) or false, tonumber(worst) or false, tonumber(work) or false)
  end
  local function idle(flags)
    return function() return tonumber(run(flags, "idle 1000")) end
  end
  local with, without = M.medians(5, idle(""), idle("--no-watch"))
  M.heading("With 1,000 bodies", "Processor ms a frame", "Over --no-watch")
  M.row("Watching, and ready to rewind", with, M.ratio(with, without))
  close()
end
