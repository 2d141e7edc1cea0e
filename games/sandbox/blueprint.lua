-- Draws the room: the paper, the toys, cloth and particles.
local palette = require("palette")
local graphics, camera, timer = tumble.graphics, tumble.camera, tumble.timer
local blueprint = {}

local paper = graphics.gradient({ "#17509e", "#0e3573" })

blueprint.fire = graphics.particles({
  color = { "white", palette.yellow, palette.red },
  size = { 30, 44, 0 },
  speed = { 2, 16 },
  drag = 0.1,
  life = { 0.25, 0.6 },
})
blueprint.puff =
  graphics.particles({ color = palette.chalk, size = { 9, 0 }, speed = { 2, 5 }, drag = 0.1, life = 0.35 })
blueprint.confetti = graphics.particles({
  shape = "square",
  size = 10,
  speed = { 8, 26 },
  spread = 1.2,
  spin = { -0.3, 0.3 },
  gravity = 0.5,
  drag = 0.03,
  life = { 2, 3.5 },
})

local cog = {}
for i = 0, 47 do
  local angle, radius = i / 48 * 2 * math.pi, i % 4 < 2 and 1 or 0.84
  cog[i + 1] = { x = 190 * radius * math.cos(angle), y = 190 * radius * math.sin(angle) }
end
local COGS = { { 150, 470, 1 }, { 452, 640, -1 }, { 1130, 150, -1 }, { -620, -420, 1 }, { -300, -270, -1 } }

local function drawCogs()
  local pencil = { stroke = "#ffffff1c", lineWidth = 3 }
  for _, place in ipairs(COGS) do
    graphics.push(place[1], place[2], place[3] * timer.time() / 8)
    graphics.polygon(cog, pencil)
    graphics.circle(0, 0, 120, pencil)
    graphics.rectangle(-26, -26, 52, 52, pencil)
    graphics.pop()
  end
end

local function drawGrid()
  local seen = camera.visible()
  for x = math.ceil(seen.min.x / 40) * 40, seen.max.x, 40 do
    graphics.line(x, seen.min.y, x, seen.max.y, x % 200 == 0 and "#ffffff22" or "#ffffff0d")
  end
  for y = math.ceil(seen.min.y / 40) * 40, seen.max.y, 40 do
    graphics.line(seen.min.x, y, seen.max.x, y, y % 200 == 0 and "#ffffff22" or "#ffffff0d")
  end
end

---Fills the squares between a cloth's knots, in gingham.
---@param cloth tumble.Composite
local function drawCloth(cloth)
  local knots, columns, quad = cloth:allBodies(), cloth.data.columns, {}
  for i = 1, #knots - columns do
    if i % columns ~= 0 then
      quad[1], quad[2] = knots[i]:getDrawPose()
      quad[3], quad[4] = knots[i + 1]:getDrawPose()
      quad[5], quad[6] = knots[i + columns + 1]:getDrawPose()
      quad[7], quad[8] = knots[i + columns]:getDrawPose()
      local stripes = i % columns % 2 + math.floor(i / columns) % 2
      graphics.polygon(quad, stripes == 2 and palette.red or stripes == 1 and "#ffb0b0" or "#fff4f0")
    end
  end
end

---@param cloths tumble.Composite[]
---@param drawMarks? fun() Draws in the world, behind the toys.
function blueprint.draw(cloths, drawMarks)
  graphics.rectangle(0, 0, 1280, 720, { fill = paper })
  camera.draw(drawCogs, { parallax = 0.4 })
  camera.draw(function()
    drawGrid()
    if drawMarks then drawMarks() end
    for _, cloth in ipairs(cloths) do
      drawCloth(cloth)
    end
  end)
  graphics.drawWorld()
  camera.draw(function()
    blueprint.puff:draw()
    blueprint.fire:draw()
  end)
end

---Draws a composite that is in no world, with its origin at a point of the view.
---@param composite tumble.Composite
---@param x number
---@param y number
---@param zoom number
---@param opacity? number
function blueprint.drawSample(composite, x, y, zoom, opacity)
  graphics.push(x - 640, y - 360)
  graphics.fade(opacity or 1)
  camera.draw(function() graphics.drawWorld(composite) end, { x = 0, y = 0, zoom = zoom })
  graphics.pop()
end

return blueprint
