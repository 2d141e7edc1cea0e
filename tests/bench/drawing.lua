-- Whole frames in a window, against LÖVE on the same display: the user's, or else a virtual one.
local M = require("tests.bench.measure")

local CASES = {
  { "10,000 sprites", "CASE=sprites" },
  { "10,000 sprites, filtered", "CASE=sprites FILTER=linear" },
  { "10,000 polygons", "CASE=polygons" },
  { "First frame", "CASE=start" },
}

local START_XVFB = [[
  rm -f %s; Xvfb -displayfd 3 -screen 0 1024x768x24 -nolisten tcp -noreset 3>%s >/dev/null 2>&1 & server=$!
  until [ -s %s ]; do kill -0 $server || exit; sleep 0.05; done; echo $server $(cat %s)]]

return function()
  local server, display = nil, ""
  if not os.getenv("DISPLAY") and not os.getenv("WAYLAND_DISPLAY") then
    local script = START_XVFB:gsub("%%s", function() return M.build .. "/display" end)
    server, display = M.output(script):match("(%d+) (%d+)")
    display = "DISPLAY=:" .. assert(display, "Xvfb did not start")
  end
  M.heading("At 800 by 600", "ms", "LÖVE, ms", "Over LÖVE", "Forced through OpenGL, over LÖVE")
  for _, case in ipairs(CASES) do
    local function contestant(command)
      return function()
        local began = M.now()
        local result = tonumber(M.output(("%s %s %s"):format(display, case[2], command)))
        return result and result - (case[2] == "CASE=start" and began or 0)
      end
    end
    local game = M.build .. "/tumble tests/bench/drawing/ours.lua"
    local ours, peer, gpu =
      M.medians(5, contestant(game), contestant("love tests/bench/drawing"), contestant("TUMBLE_RENDERER=gpu " .. game))
    M.row(case[1], ours, peer, M.ratio(ours, peer), M.ratio(gpu, peer))
  end
  if server then M.output("kill " .. server) end
end
