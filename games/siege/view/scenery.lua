-- The woodblock landscape around a castle, in the colours of its level's `data.theme`.
local ink = require("view.ink")

local camera, graphics = tumble.camera, tumble.graphics

local scenery = {}

---@param theme table
---@return tumble.Image
local function paintSky(theme)
  local random = tumble.Random.create("paper")
  return graphics.canvas(960, 540, function(width, height)
    graphics.rectangle(0, 0, width, height, { fill = graphics.gradient(theme.sky) })
    graphics.circle(theme.sun.x, theme.sun.y, theme.sun.radius, theme.sun.color)
    for _ = 1, 1200 do -- The fibres of the paper.
      local x, y = random:number(0, width), random:number(0, height)
      graphics.line(
        x,
        y,
        x + random:number(2, 14),
        y + random:number(-2, 2),
        random:choose({ "#ffffff0e", "#40200009" })
      )
    end
    for _ = 1, theme.stars or 0 do
      graphics.circle(random:number(0, width), random:number(0, 300), random:number(0.5, 1.4), theme.sun.color)
    end
  end)
end

---@param theme table
---@return tumble.Image
function scenery.paintTree(theme)
  local random = tumble.Random.create("tree")
  return graphics.canvas(400, 420, { density = 1.5 }, function()
    for _, bough in ipairs({
      { 60, 420, 110, 300, 20, 220, 110, 90, width = 44 },
      { 72, 250, 140, 220, 170, 150, 300, 140, width = 20 },
      { 84, 140, 150, 120, 170, 70, 240, 60, width = 14 },
      { 70, 210, 50, 160, 40, 140, 40, 90, width = 14 },
    }) do
      ink.brush(bough, bough.width, theme.bark)
      for i = 1, 110 do
        local x = bough[7] + random:number(-45, 35) + random:number(-40, 40)
        local y = bough[8] + random:number(-22, 22) + random:number(-16, 16)
        graphics.circle(x, y, random:number(3, 11), theme.leaves[math.ceil(i / 110 * #theme.leaves)])
      end
    end
  end)
end

---@param range { y: number, height: number, width: number }
---@return number[] outline
local function mountains(range)
  local outline = { 1300, range.y + 220, -200, range.y + 220 }
  for x = -200, 1300, 6 do
    local t = x / range.width + range.y
    local crag = math.abs(math.sin(t)) * (0.6 + 0.4 * math.sin(0.63 * t)) + 0.12 * math.abs(math.sin(3.7 * t))
    table.insert(outline, x)
    table.insert(outline, range.y - range.height * crag)
  end
  return outline
end

---A bank of mist, as long rounded bars.
---@param x number
---@param y number
---@param color string
local function drawMist(x, y, color)
  graphics.line(x - 110, y, x + 70, y, { stroke = color, lineWidth = 16, rounded = true })
  graphics.line(x - 10, y + 11, x + 30, y + 11, { stroke = color, lineWidth = 10 })
  graphics.line(x - 50, y + 22, x + 150, y + 22, { stroke = color, lineWidth = 16, rounded = true })
end

---@param theme table
---@return fun() draw All that is behind the castle.
function scenery.backdrop(theme)
  local sky, layers = paintSky(theme), {}
  for i, range in ipairs(theme.ranges) do
    local outline, fill = mountains(range), graphics.gradient(range.colors)
    layers[i] = function()
      for bank = 1, i < #theme.ranges and 2 or 0 do
        local x = (620 * bank + 250 * i + (2 + 2 * i) * tumble.timer.time()) % 1500 - 200
        drawMist(x, range.y - range.height + 46 * bank - 70, theme.mist)
      end
      graphics.polygon(outline, { fill = fill })
    end
  end
  return function()
    graphics.image(sky, 0, 0)
    for i, layer in ipairs(layers) do
      camera.draw(layer, { parallax = 0.1 * i, zoom = 1 })
    end
  end
end

---@param river tumble.Body
---@param theme table
function scenery.drawWaves(river, theme)
  local box, style = river.bounds, { fill = river.render.fillStyle, stroke = theme.mist, lineWidth = 1.5 }
  for row = 0, 6 do
    local sway = 20 * (row % 2) + 5 * math.sin(1.5 * tumble.timer.time() + row)
    for x = box.min.x + sway, box.max.x, 40 do
      for radius = 22, 8, -7 do
        graphics.circle(x, box.min.y + 14 + 15 * row, radius, style)
      end
    end
  end
end

---@param ground tumble.Body
function scenery.drawGrass(ground)
  local points, color = ground.vertices, ground.render.strokeStyle
  for i = 2, #points do
    local a, b = points[i - 1], points[i]
    for x = a.x + 10, a.y == b.y and b.x - 10 or a.x, 37 do
      local sway = 2 * math.sin(2 * tumble.timer.time() + x)
      graphics.push(x + 12 * math.sin(7 * x), a.y)
      graphics.polygon({ -5, 0, sway - 8, -9, -1, -3, sway, -14, 2, -3, sway + 8, -8, 5, 0 }, color)
      graphics.line(0, 34 + 18 * math.sin(3 * x), 22, 34 + 18 * math.sin(3 * x), { stroke = "#fff1", lineWidth = 3 })
      graphics.pop()
    end
  end
end

return scenery
