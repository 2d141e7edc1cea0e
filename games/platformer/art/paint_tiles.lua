-- assets/tiles.png. The map knows tiles by their place in it, so add new ones at the end.
local brush = require("brush")
local graphics, random = tumble.graphics, tumble.Random.create("tiles")
local box, grass, rock, wood = graphics.rectangle, brush.grass, brush.rock, brush.wood
local tiles = {}

local function plain(paint) tiles[#tiles + 1] = brush.canvas(16, 16, paint) end
local function inked(paint) tiles[#tiles + 1] = brush.inked(16, 16, paint) end

local STONES = { { 3, 3, 3.6 }, { 11, 5, 3.2 }, { 6, 11, 4 }, { 14, 13, 2.6 } }
local FRINGE = { 0, 1, 2, 1, 0, 0, 1, 3, 2, 0, 1, 1, 0, 2, 1, 0 }

---Cobbles that join up with those of the next tile.
local function stone(x, y, shade)
  for _, s in ipairs(STONES) do
    local dx, dy = (x - s[1] + 8) % 16 - 8, (y - s[2] + 8) % 16 - 8
    if dx * dx + dy * dy * 1.7 < s[3] * s[3] then return rock[dy < -1 and shade - 1 or shade] end
  end
  return rock[4]
end

---Earth under a line of grass that runs from height `left` to `right`, and perhaps ends in a cliff.
local function ground(left, right, cliff)
  tiles[#tiles + 1] = brush.pixels(16, 16, function(x, y)
    local depth, fringe = y + 0.5 - (left + (right - left) * (x + 0.5) / 16), FRINGE[x + 1]
    if cliff then fringe = fringe + math.max(0, 4 - x) end
    if depth < 0 or (cliff and x == 0 and depth < 1) then return nil end
    if depth < 5 + fringe then return grass[depth < 1 and 1 or depth < 3 and 2 or depth < 4 + fringe and 3 or 4] end
    if cliff and x < 2 then return x == 0 and brush.ink or rock[1] end
    return stone(x, y, (cliff or depth < 17) and 2 or 3)
  end)
end

ground(0, 0) -- Level,
ground(0, 0, true)
ground(-32, -32) -- buried,
ground(-32, -32, true)
ground(16, 0) -- steep,
ground(0, -16)
ground(16, 8) -- and gentle.
ground(8, 0)
ground(0, -8)
plain(function() -- Deep earth.
  box(0, 0, 16, 16, rock[4])
  box(3, 4, 3, 2, rock[3])
  box(11, 11, 2, 1, rock[3])
end)
plain(function() box(0, 0, 16, 16, rock[4]) end)

plain(function() -- A walkway and its post.
  box(0, 0, 16, 6, wood[4])
  for x = 0, 8, 8 do
    box(x, 0, 7, 4, wood[2])
    box(x, 0, 7, 1, wood[1])
    box(x + 3, 2, 1, 1, wood[3])
  end
end)
plain(function()
  box(6, 0, 4, 16, wood[4])
  box(6, 0, 1, 16, wood[3])
end)
inked(function() -- Thorns.
  for _, thorn in ipairs({ { 3, 7 }, { 13, 6 }, { 8, 3 } }) do
    local x, y = thorn[1], thorn[2]
    graphics.polygon({ x - 3, 16, x, y, x + 3, 16 }, "#e0457b")
    graphics.polygon({ x - 3, 16, x, y, x - 0.5, 16 }, "#ffb3c7")
  end
end)
inked(function() -- A crate.
  box(1, 1, 14, 14, wood[2])
  box(3, 3, 10, 10, wood[3])
  graphics.line(3, 13, 13, 3, { stroke = wood[2], lineWidth = 3 })
  box(1, 1, 14, 1, wood[1])
end)
plain(function() box(0, 0, 16, 16, "#27408bd8") end) -- The sea, and its waves.
for frame = 0, 3 do
  tiles[#tiles + 1] = brush.pixels(16, 16, function(x, y)
    local depth = y - 4 - 1.4 * math.sin((x / 16 + frame / 4) * 2 * math.pi)
    return depth > 4 and "#27408bd8" or depth > 1 and "#3f6fc0d8" or depth > 0 and "#bfe6ff" or nil
  end)
end

for _, radius in ipairs({ 4, 3, 1.5, 3 }) do -- A spinning spark.
  plain(function()
    graphics.polygon({ 8, 2, 9 + radius, 8, 8, 14, 7 - radius, 8 }, "#ff9d3b")
    graphics.polygon({ 8, 3, 7.5 + radius, 8, 8, 12, 8 - radius, 8 }, "#ffe66b")
    box(7, 6, 1, 2, "white")
  end)
end
for stretch = 0, 1 do -- A snail.
  inked(function()
    box(1 + stretch, 13, 13 - stretch, 3, "#9be3d8")
    box(11, 8 + stretch, 4, 6, "#9be3d8")
    box(11, 5 + stretch, 1, 3, "#9be3d8")
    box(14, 5 + stretch, 1, 3, "#9be3d8")
    box(13, 10 + stretch, 1, 2, brush.ink)
    graphics.circle(6.5, 9.5 - stretch, 5, "#f0724f")
    graphics.arc(6.5, 9.5 - stretch, 2.6, -3, 2, { stroke = "#9c3352" })
    box(4, 6 - stretch, 2, 1, "#ffc59a")
  end)
end
for _, tip in ipairs({ 2, 9 }) do -- A moth.
  inked(function()
    for side = -1, 1, 2 do
      graphics.polygon({ 8, 7, 8 + 7 * side, tip, 8 + 7 * side, tip + 5, 8 + 2 * side, 12 }, "#d8ff9c")
      box(7 + 5 * side, tip + 2, 2, 2, "#e0457b")
    end
    graphics.ellipse(8, 9, 2.4, 4.5, "#f5e9e0")
    box(6, 6, 1, 2, brush.ink)
    box(9, 6, 1, 2, brush.ink)
  end)
end
inked(function() -- A springy mushroom.
  box(6, 10, 4, 6, "#e6dcf5")
  graphics.arc(8, 11, 7, math.pi, 2 * math.pi, "#3fd0f0")
  box(1, 10, 14, 1, "#2a86c9")
  box(4, 7, 2, 2, "white")
  box(9, 5, 2, 2, "white")
  box(12, 8, 1, 1, "white")
end)
for _, petals in ipairs({ false, false, "#ffb3c7", "#bfe6ff" }) do -- Tufts and flowers.
  plain(function()
    for x = 1, 14, 2 do
      local height = random:integer(1, petals and 7 or 5)
      box(x, 16 - height, 1, height, grass[random:integer(2, 3)])
      if petals and height > 4 then graphics.circle(x + 0.5, 15.5 - height, 1.3, petals) end
    end
  end)
end

brush.saveGrid("assets/tiles.png", tiles, 8)
