-- Whole frames in a window, against LÖVE on the same display: the user's, or else a virtual one.
local M = require("tests.bench.measure")

local CASES = {
  { "10,000 sprites", "CASE=sprites" },
  { "10,000 sprites, filtered", "CASE=sprites FILTER=linear" },
  { "10,000 polygons", "CASE=polygons" },
  { "First frame", "CASE=start" },
}

return function()
  local display, close = M.display()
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
  close()
end
