-- The things that are larger than a tile, and the backdrops.
local brush = require("brush")
local graphics, random = tumble.graphics, tumble.Random.create("props")
local box, rock, wood = graphics.rectangle, brush.rock, brush.wood

local function save(name, picture) picture:save("assets/" .. name .. ".png") end

local function lantern()
  box(2, 3, 2, 29, wood[3])
  box(2, 3, 10, 2, wood[2])
  box(10, 5, 1, 2, rock[1])
  graphics.polygon({ 6, 10, 10.5, 6, 15, 10 }, "#a99bd0")
  box(7, 10, 7, 8, "#a99bd0")
  box(8, 10, 5, 7, rock[4])
end

local function raft()
  box(1, 1, 46, 6, wood[2])
  box(1, 1, 46, 1, wood[1])
  box(1, 5, 46, 2, wood[3])
  for x = 5, 41, 18 do
    box(x, 1, 2, 6, "#3fd0f0")
  end
end

local function slab()
  graphics.polygon({ 1, 1, 31, 1, 29, 8, 20, 11, 9, 10, 3, 7 }, "#a99bd0")
  box(1, 1, 30, 2, "#e6dcf5")
  graphics.line({ 11, 1, 13, 5, 10, 10 }, rock[3])
  graphics.line({ 23, 1, 20, 6, 22, 10 }, rock[3])
end

local function lighthouse()
  for y = 34, 111 do
    local half, red = math.floor(11 + (y - 34) / 11), (y - 34) % 32 >= 16
    box(24 - half, y, 2 * half, 1, red and "#e0457b" or "#f5e9e0")
    box(19 + half, y, 5, 1, red and "#9c3352" or "#b9a8cf")
  end
  box(16, 14, 16, 17, rock[4])
  for x = 15, 31, 8 do
    box(x, 14, 2, 17, "#a99bd0")
  end
  graphics.polygon({ 11, 15, 24, 2, 37, 15 }, "#e0457b")
  box(9, 30, 30, 4, rock[1])
  box(22, 54, 4, 7, { fill = brush.ink, radius = 2 })
  box(22, 72, 4, 7, { fill = brush.ink, radius = 2 })
  box(17, 92, 14, 28, { fill = wood[4], radius = 7 })
  box(19, 94, 10, 28, { fill = wood[2], radius = 5 })
end

local function tree()
  graphics.polygon({ 26, 80, 30, 68, 29, 36, 36, 36, 35, 66, 40, 80 }, wood[4])
  graphics.line(32, 58, 18, 42, { stroke = wood[4], lineWidth = 3 })
  for shade, color in ipairs({ "#1f4560", "#226a6e", "#2f9a80" }) do
    for _ = 1, 150 - 36 * shade do
      local angle, reach = random:number(0, 2 * math.pi), math.sqrt(random:number()) * (28 - 4 * shade)
      local x, y = 34 - 2 * shade + reach * math.cos(angle), 35 - 6 * shade + 0.7 * reach * math.sin(angle)
      graphics.circle(x, y, 7 - 1.6 * shade, color)
    end
  end
end

save("lantern", brush.inked(16, 32, lantern))
save("raft", brush.inked(48, 8, raft))
save("slab", brush.inked(32, 12, slab))
save("lighthouse", brush.inked(48, 112, lighthouse))
save("tree", brush.canvas(64, 80, tree))

-- Each backdrop is a whole number of its waves wide, so that it repeats without a seam.
local WIDTH = 480
local function wave(x, count, phase) return math.sin(x / WIDTH * 2 * math.pi * count + phase) end

local function peaks(x, y)
  local ridge = 48 + 19 * math.asin(wave(x, 3, 0)) + 8 * math.asin(wave(x, 5, 1)) + 2 * wave(x, 23, 0)
  if y < ridge then return nil end
  local lit = wave(x + (y - ridge) * 0.5 + 2 * wave(y, 50, 0), 3, math.pi / 2) < 0
  return graphics.mix(lit and "#7d5aa6" or "#5d4791", "#c9709a", math.min(1, math.floor(y / 10) / 13))
end
save("peaks", brush.pixels(WIDTH, 240, peaks))

local function forest(color, size)
  return brush.canvas(WIDTH, 240, function()
    for x = 0, WIDTH - 1 do
      local y = 64 + 12 * wave(x, 2, size) + 5 * wave(x, 5, 0)
      box(x, y, 1, 240, color)
      local height = random:chance(1.8 / size) and random:number(0.6, 1.2) * size
      for bough = 1, height and 4 or 0 do
        local top, half = y - height * (1.2 - bough / 5), height * (0.08 + bough / 20)
        for at = x - WIDTH, x + WIDTH, WIDTH do
          graphics.polygon({ at, top, at + half, top + height * 0.42, at - half, top + height * 0.42 }, color)
        end
      end
    end
  end)
end
save("far-pines", forest("#69478c", 18))
save("near-pines", forest("#453573", 38))
