-- assets/wick.png, and assets/wick.json as Aseprite would export it.
local brush = require("brush")
local graphics = tumble.graphics
local box, SIZE = graphics.rectangle, 28

---@param sag number How far the body sinks.
---@param stride number How far the feet are apart.
---@param lean number How far the flame's tip is blown.
---@param eyes? integer Their height.
local function pose(sag, stride, lean, eyes)
  local top = 12 + sag
  local picture = brush.inked(SIZE, SIZE, function()
    box(11 - stride, 24, 3, stride > 1 and 3 or 4, "#9c3352")
    box(9, top, 10, 25 - top, "#ffeed6")
    box(9, top + 2, 2, 23 - top, "#e3bfae")
    box(8, top, 12, 2, "white")
    box(8, top, 2, 5, "white")
    box(9, top + 9, 10, 2, "#e0457b")
    box(6, top + 9 + (lean < -1 and sag or 2), 3, 2, "#e0457b")
    box(15 + stride, 25, 3, stride < 0 and 2 or 3, "#c47d4e")
    box(13, top + 7 - (eyes or 3), 1, eyes or 3, brush.ink)
    box(17, top + 7 - (eyes or 3), 1, eyes or 3, brush.ink)
    box(11, top + 7, 2, 1, "#ffb3c7")
  end)
  picture:paint(function()
    for i, color in ipairs({ "#ff7a33", "#ffe66b" }) do
      local radius = 4.6 - 1.4 * i
      graphics.circle(14, top - 4, radius, color)
      graphics.polygon({ 14 - radius, top - 5, 14 + lean / i, top - 15 + 3 * i, 14 + radius, top - 5 }, color)
    end
    box(14, top - 2, 1, 2, brush.ink)
  end)
  return picture
end

local idle = {}
for i = 1, 12 do
  idle[i] = pose(i % 6 < 3 and 0 or 1, 0, ({ -1, 0, 1, 0 })[i % 4 + 1], i == 12 and 1 or 3)
end
local run = { pose(0, 3, -4), pose(1, 1, -3), pose(0, -1, -5), pose(-1, -3, -4), pose(1, -1, -3), pose(0, 1, -5) }
local animations = {
  { name = "idle", duration = 140, idle },
  { name = "run", duration = 70, run },
  { name = "jump", duration = 90, { pose(-1, 2, -2), pose(-1, 2, -3) } },
  { name = "fall", duration = 90, { pose(0, -2, -1, 4), pose(0, -2, 1, 4) } },
}

local pictures, frames, tags = {}, {}, {}
for i, animation in ipairs(animations) do
  tags[i] = { name = animation.name, from = #frames, to = #frames + #animation[1] - 1, direction = "forward" }
  for _, picture in ipairs(animation[1]) do
    local frame = { x = #frames * SIZE, y = 0, w = SIZE, h = SIZE }
    frames[#frames + 1] = { filename = "wick " .. #frames, frame = frame, duration = animation.duration }
    pictures[#pictures + 1] = picture
  end
end
brush.saveGrid("assets/wick.png", pictures, #pictures)

local meta = { image = "wick.png", size = { w = #frames * SIZE, h = SIZE }, frameTags = tags }
local file = assert(io.open("assets/wick.json", "w"))
file:write(tumble.json.encode({ frames = frames, meta = meta }), "\n")
file:close()
