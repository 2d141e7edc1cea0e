-- What is only there to be looked at.
local graphics = tumble.graphics

local scenery = {}

local RANGES = {
  { color = "#8fc3dd", pace = 0.1, top = 250, height = 70 },
  { color = "#74b0b8", pace = 0.25, top = 340, height = 50 },
}

---The farther ranges slide by more slowly.
---@param left number Where the view is in the world.
---@param top number
function scenery.drawMountains(left, top)
  local width, height = tumble.window.size()
  graphics.circle(width - 170, 130, 42, "#fff6cf")
  for i, range in ipairs(RANGES) do
    local outline = { { width + 40, 2 * height }, { -40, 2 * height } }
    local shift = left * range.pace
    for x = -40 - shift % 40, width + 80, 40 do
      local along = (x + shift) / 130 + 5 * i
      local rise = (math.sin(along) + 0.5 * math.sin(2.3 * along)) * range.height
      outline[#outline + 1] = { x, math.min(range.top - rise - top * range.pace, height) }
    end
    graphics.polygon(outline, range.color)
  end
end

---@param x number
---@param ground number
function scenery.drawFlag(x, ground)
  graphics.line(x, ground, x, ground - 170, { stroke = "#444", lineWidth = 5 })
  for square = 0, 23 do
    local column, row = square % 6, math.floor(square / 6)
    graphics.rectangle(
      x + 2 + 13 * column,
      ground - 170 + 13 * row,
      13,
      13,
      (column + row) % 2 == 0 and "#222" or "white"
    )
  end
end

return scenery
